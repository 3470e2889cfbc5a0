import { afterAll } from 'vitest'
import { REVISIONS } from '../../src/host/exchange.ts'
import { createPlayground } from '../../src/playground/playground.ts'
import { startPostgres } from './postgres.ts'

/** Every revision on every transport. */
export const WIRINGS = REVISIONS.flatMap((revision) =>
  (['memory', 'http'] as const).map((transport) => ({ revision, transport })),
)

/** A real playground for one test file. Its clock gains a minute at each look, so rate limits stay out of the way. */
export async function startPlayground() {
  const { db, catalog } = await startPostgres()
  let time = 0
  const playground = createPlayground({ db, catalog, now: () => (time += 61_000) })
  const opened = []
  afterAll(async () => {
    await Promise.all(opened.map((connection) => connection.close()))
    await db.close()
  })

  async function connect(target, hooks?, from: Pick<typeof playground, 'connect'> = playground) {
    const connection = await from.connect(target, hooks)
    opened.push(connection)
    /** A tool's result, flattened: `code` is set for a tool error. */
    async function call(name, args, options?): Promise<any> {
      const reply = await connection.request({ kind: 'tool', name, args }, options)
      if (reply.is !== 'tool') return reply
      const { structuredContent, content, _meta } = reply.result as any
      return { ...structuredContent, ..._meta?.['mcp-playground/error'], text: content[0].text }
    }
    const exchanges = () => playground.wire.all().filter((each) => each.connection === connection.info.connection)
    return { ...connection, call, exchanges }
  }

  const rows = async (sql) => (await db.readOnly(sql)).rows
  return { playground, catalog, db, connect, rows }
}
