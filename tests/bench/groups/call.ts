import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, lookUp, timeCall, type Call } from '../tab.ts'

// The domain server allows each caller 60 calls a minute, and a refusal is not what is measured here.
const MOST_CALLS = 50

export default async function call(bench: Bench): Promise<Row[]> {
  const { monsters } = bench.dataset
  const firstOfEachType = monsters.filter((it) => it === monsters.find(({ category }) => category === it.category))

  const kinds: Record<string, (turn: number) => Call> = {
    'one monster': (turn) => lookUp(monsters[turn % monsters.length]),
    'a list of monsters': (turn) => listOfType(firstOfEachType[turn % firstOfEachType.length]),
    'SQL, 1 row': (turn) => query(turn, 'count(*) FROM monsters'),
    'SQL, 50 rows': (turn) => query(turn, `* FROM abilities LIMIT 50 OFFSET ${turn}`),
    'SQL, 500 rows': (turn) => query(turn, `* FROM abilities, flaws LIMIT 500 OFFSET ${turn}`),
  }

  const rows: Row[] = []
  for (const [kind, callFor] of Object.entries(kinds)) {
    const samples = await inRunningApp(bench, async (page) => {
      const times: number[] = []
      for (let turn = 0; turn < Math.min(6 * bench.repeats, MOST_CALLS); turn++) {
        times.push(await timeCall(page, callFor(turn)))
      }
      return times
    })
    rows.push({ measure: `Click to painted result: ${kind}`, samples, unit: 'ms', atMost: 30 })
  }
  return rows
}

function listOfType({ category, name }): Call {
  const type = category.split(/\W/)[0].toUpperCase()
  return { server: 'monsters', tool: 'listMonstersByType', args: { type }, shows: name }
}

/** Postgres works out the first cell, so it can't be mistaken for an echo of the query. */
function query(turn, rest): Call {
  const sql = `SELECT 'turn-' || ${1000 + turn} AS turn, ${rest}`
  return { server: 'sql', tool: 'query', args: { sql }, shows: `turn-${1000 + turn}` }
}
