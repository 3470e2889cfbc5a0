// The fewest calls that the naive tools allow. The script never miscounts, however much it has to read.
import { nameKey } from '../../host/agent/answer.ts'
import type { Context } from '../../host/agent/model.ts'
import { sum } from '../sum.ts'
import {
  callOne,
  conclude,
  concludeOrNone,
  giveUp,
  onlyMatch,
  read,
  similarNames,
  type Plans,
  type Script,
} from './script.ts'

interface Monster {
  monster_id: number
  name: string
  habitat: string
  biome: string
  rarity: string
  height: string | number | null
  appearance: string
}
type Row = Record<string, string>

/** More look-ups than this would fill the context. */
const MOST_LOOK_UPS = 50
const FOUND = 'This is what the rows say.'

export const hasNaiveTools = ({ tools }: Context) => tools.some(({ name }) => name === 'getHindrances')

const namesOf = (monsters: Monster[]) => monsters.map(({ name }) => name)
const same = (a: string, b: string) => nameKey(a) === nameKey(b)
const heightOf = ({ height }: Monster) => (height === null ? NaN : Number(height))

function* list(filter = {}, say = "No tool asks this, so I'll read every monster."): Script<Monster[]> {
  return read<Monster[]>(yield* callOne(say, 'listMonsters', filter))
}
const listOnly = (filter: Row) => list(filter, 'The list has a filter for this.')

function* lookUp(name: string): Script<Monster> {
  const [monster] = read<Monster[]>(yield* callOne(`I'll look up ${name}.`, 'getMonster', { name }))
  if (monster) return monster
  const all = yield* list({}, "No rows. I'll see which names exist.")
  const meant = onlyMatch(name, similarNames(name, namesOf(all)))
  return all.find((each) => each.name === meant)!
}

/** One column of each monster's rows in another table, all in one turn. */
function* columnOf(tool: string, column: string, monsters: Monster[]): Script<string[][]> {
  if (monsters.length > MOST_LOOK_UPS) throw giveUp('There are too many monsters to look up one by one.')
  const calls = monsters.map(({ monster_id: monsterId }) => ({ name: tool, args: { monsterId } }))
  const results = yield { say: `${tool} takes one monster's id at a time.`, calls }
  return results.map((result) => read<Row[]>(result).map((row) => row[column] ?? ''))
}

function* about(name: string, tool: string, column: string): Script<string[]> {
  return (yield* columnOf(tool, column, [yield* lookUp(name)])).flat()
}

function noSightings(): never {
  throw giveUp('No tool here knows of sightings.')
}

export const NAIVE_PLANS: Plans = {
  *biome({ name }) {
    return conclude(FOUND, [(yield* lookUp(name)).biome])
  },
  *height({ name }) {
    return conclude(FOUND, heightOf(yield* lookUp(name)))
  },
  *flaws({ name }) {
    return concludeOrNone(FOUND, yield* about(name, 'getFlaws', 'flaw_name'))
  },
  *weakAgainst({ name }) {
    return concludeOrNone(FOUND, yield* about(name, 'getHindrances', 'target_name'))
  },
  *ofCategory({ category }) {
    return conclude(FOUND, namesOf(yield* listOnly({ category })))
  },
  *rareInHabitat({ habitat, rarity }) {
    return concludeOrNone(FOUND, namesOf((yield* listOnly({ habitat })).filter((each) => same(each.rarity, rarity))))
  },
  *countInHabitat({ habitat }) {
    return conclude(FOUND, (yield* listOnly({ habitat })).length)
  },
  *byLooks({ word }) {
    const hasWord = ({ appearance }: Monster) => appearance.split(/[^\p{L}\p{N}_]+/u).some((each) => same(each, word))
    return conclude(FOUND, namesOf((yield* list()).filter(hasWord)))
  },
  *byBiome({ biome }) {
    return conclude(FOUND, namesOf((yield* list()).filter((each) => same(each.biome, biome))))
  },
  *taller({ first, second }) {
    const calls = [first, second].map((name) => ({ name: 'getMonster', args: { name } }))
    const both = (yield { say: "I'll look up both.", calls }).flatMap((result) => read<Monster[]>(result))
    const taller = both.filter((one) => both.some((other) => heightOf(one) > heightOf(other)))
    return concludeOrNone(FOUND, namesOf(taller))
  },
  *neighbours({ name }) {
    const { name: found, habitat } = yield* lookUp(name)
    return concludeOrNone(
      FOUND,
      namesOf(yield* listOnly({ habitat })).filter((other) => other !== found),
    )
  },
  *tallest() {
    const all = yield* list()
    const most = Math.max(...all.map(heightOf).filter(Number.isFinite))
    return conclude(FOUND, namesOf(all.filter((each) => heightOf(each) === most)))
  },
  *weakTo({ target }) {
    const all = yield* list()
    const targets = yield* columnOf('getHindrances', 'target_name', all)
    return conclude(FOUND, namesOf(all.filter((_, at) => targets[at]?.some((each) => same(each, target)))))
  },
  *improvement({ name }) {
    return conclude(FOUND, sum((yield* about(name, 'getKeywords', 'improvement_points')).map(Number)))
  },
  *mastery({ mastery }) {
    const values = yield* columnOf('getAbilities', 'mastery_value', yield* list())
    return conclude(FOUND, values.flat().filter((each) => same(each, mastery)).length)
  },
  oldestSighting: noSightings,
  latestBiome: noSightings,
  record: noSightings,
  reporters: noSightings,
}
