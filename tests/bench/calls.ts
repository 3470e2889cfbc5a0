import type { Page } from '@playwright/test'
import type { Monster } from '../../src/dataset/monster.ts'
import type { Bench } from './group.ts'
import type { Row } from './report.ts'
import { inRunningApp, lookUp, timeCall, type Call } from './tab.ts'

/** Gives another call for each turn, so that no result is on the screen before its click. */
export type Kind = (turn: number) => Call

// The domain server allows each caller 20 searches a minute, and a refusal is not what is measured here.
const MOST_TURNS = 18

/** Postgres works out the first cell, so it can't be mistaken for an echo of the query. */
export const query =
  (rest: string): Kind =>
  (turn) => {
    const sql = `SELECT 'turn-' || ${1000 + turn} AS turn, ${rest}`
    return { server: 'sql', tool: 'query', args: { sql }, shows: `turn-${1000 + turn}` }
  }

export function domainKinds(monsters: Monster[]) {
  const nth = (turn, list = monsters) => list[turn % list.length]
  const firstOfEachType = monsters.filter((it) => it === monsters.find(({ category }) => category === it.category))
  const call = (tool, args, shows): Call => ({ server: 'monsters', tool, args, shows })
  return {
    'one monster': (turn) => lookUp(nth(turn)),
    'a list of monsters': (turn) => {
      const { category, name } = nth(turn, firstOfEachType)
      return call('listMonstersByType', { type: category.split(/\W/)[0].toUpperCase(), limit: 50 }, name)
    },
    'a search': (turn) => {
      const q = `${nth(turn).name} ${nth(turn).habitat}`
      return call('searchMonsters', { q }, `for "${q}".`)
    },
    'two monsters compared': (turn) => {
      const [first, second] = [nth(turn).name, nth(turn + 1).name]
      return call('compareMonsters', { first, second }, `${first} and ${second}`)
    },
    'a misspelt name': (turn) => {
      const name = `${nth(turn).name}x`
      return call('getMonsterByName', { name }, `"${name}". Did you mean`)
    },
  } satisfies Record<string, Kind>
}

export async function timeCalls(page: Page, { repeats }: Bench, kind: Kind) {
  const times: number[] = []
  while (times.length < Math.min(3 * repeats, MOST_TURNS)) times.push(await timeCall(page, kind(times.length)))
  return times
}

/** Each kind has a tab of its own, and with it a fresh rate limit. */
export async function clickToResult(bench: Bench, kinds: Record<string, Kind>) {
  const rows: Row[] = []
  for (const [name, kind] of Object.entries(kinds)) {
    const samples = await inRunningApp(bench, (page) => timeCalls(page, bench, kind))
    rows.push({ measure: `Click to painted result: ${name}`, samples, unit: 'ms', atMost: 30 })
  }
  return rows
}
