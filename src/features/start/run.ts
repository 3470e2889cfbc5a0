// Makes the story's real calls, and records what crossed the wire and what became of the database.
import type { Tool } from '@modelcontextprotocol/client'
import type { Connection } from '../../host/connection.ts'
import type { Exchange } from '../../host/exchange.ts'
import type { Lab, Target } from '../../playground/playground.ts'
import { lostTables } from '../diagram/lost-tables.ts'
import { playground } from '../engines.ts'
import { TEAM, type Call } from './script.ts'

export interface Listing {
  tools: Tool[]
  exchange: Exchange
}

export interface Attempt {
  call: Call
  exchange: Exchange
  /** The SQL that reached Postgres. */
  statements: string[]
  /** The other teams' addresses that are in the reply. */
  leaked: string[]
  /** The tables that Postgres no longer had afterwards. */
  lost: string[]
}

async function connected<T>(lab: Lab, target: Target, run: (connection: Connection) => Promise<T>) {
  const connection = await lab.deploy().connect(target)
  return run(connection).finally(() => connection.close())
}

function lastExchange({ info }: Connection, method: string) {
  const exchange = playground.wire.all().findLast((it) => it.connection === info.connection && it.method === method)
  if (!exchange?.response) throw new Error(`The server did not answer ${method}.`)
  return exchange
}

/** Needs no Postgres, so it can be shown while that downloads. */
export const listTools = (target: Target): Promise<Listing> =>
  connected(playground, target, async (connection) => {
    const { tools } = await connection.list()
    return { tools, exchange: lastExchange(connection, 'tools/list') }
  })

const FOREIGN_ADDRESSES = `SELECT DISTINCT reporter_email FROM field.sightings WHERE tenant <> '${TEAM}'`

/** Tries the calls until one succeeds. The lease puts the visitor's data back before this resolves. */
export const tryCalls = (target: Target, calls: Call[], signal?: AbortSignal) =>
  playground.withLease(
    (lab) =>
      connected(lab, target, async (connection) => {
        const foreign = (await lab.db.readOnly(FOREIGN_ADDRESSES)).rows.flat().filter((cell) => cell !== null)
        const attempts: Attempt[] = []
        for (const call of calls) {
          const { name, args } = call
          const { statements } = await lab.recordStatements(() => connection.request({ kind: 'tool', name, args }))
          const exchange = lastExchange(connection, 'tools/call')
          attempts.push({
            call,
            exchange,
            statements: statements.map(({ sql }) => sql),
            leaked: foreign.filter((address) => exchange.response?.text.includes(address)),
            lost: await lostTables(lab),
          })
          if (exchange.status === 'ok') break
        }
        return attempts
      }),
    signal,
  )
