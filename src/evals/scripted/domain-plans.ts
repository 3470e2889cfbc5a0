import { nameKey } from '../../host/agent/answer.ts'
import { sum } from '../sum.ts'
import {
  callWithName,
  allPages,
  callTool,
  everyMonster,
  lookUp,
  lookUpAll,
  requireTool,
  search,
  valueFor,
  type Brief,
  type Page,
} from './domain-steps.ts'
import { callOne, conclude, concludeOrNone, giveUp, read, type Plans } from './script.ts'

const namesOf = (items: { name: string }[]) => items.map(({ name }) => name)
const same = (a: string, b: string) => nameKey(a) === nameKey(b)
const totalIn = ({ summary }: Page<unknown>) => {
  const total = /\d+/.exec(summary)?.[0]
  if (!total) throw giveUp('The summary gives no total.')
  return Number(total)
}

const BY_HABITAT = 'listMonstersByHabitat'

export const DOMAIN_PLANS: Plans = {
  *biome({ name }, context) {
    const monster = yield* lookUp(context, name)
    return conclude(`${monster.name} lives in ${monster.biome.trim()}.`, [monster.biome])
  },
  *height({ name }, context) {
    const { name: found, heightMetres } = yield* lookUp(context, name)
    if (typeof heightMetres !== 'number') throw giveUp(`No height is given for ${found}.`)
    return conclude(`${found} is ${heightMetres} m tall.`, heightMetres)
  },
  *flaws({ name }, context) {
    const monster = yield* lookUp(context, name)
    return concludeOrNone(`These are the flaws of ${monster.name}.`, namesOf(monster.flaws))
  },
  *weakAgainst({ name }, context) {
    const monster = yield* lookUp(context, name)
    return concludeOrNone(
      `${monster.name} is weak against these.`,
      monster.weakAgainst.map(({ target }) => target),
    )
  },
  *ofCategory({ category }, context) {
    const type = valueFor(context, 'listMonstersByType', 'type', category)
    const items = yield* allPages<Brief>(context, `The type enum has ${type}.`, 'listMonstersByType', { type })
    return conclude(`That category has ${items.length}.`, namesOf(items))
  },
  *rareInHabitat({ habitat, rarity }, context) {
    const items = yield* allPages<Brief>(context, 'One tool filters by both.', BY_HABITAT, {
      habitat: valueFor(context, BY_HABITAT, 'habitat', habitat),
      rarity: valueFor(context, BY_HABITAT, 'rarity', rarity),
    })
    return concludeOrNone(`I found ${items.length}.`, namesOf(items))
  },
  *countInHabitat({ habitat }, context) {
    const args = { habitat: valueFor(context, BY_HABITAT, 'habitat', habitat), limit: 1 }
    const total = totalIn(
      yield* callTool(context, 'The summary gives the total, so one item is enough.', BY_HABITAT, args),
    )
    return conclude(`That habitat has ${total}.`, total)
  },
  *oldestSighting(_, context) {
    const say = 'Sightings come newest first, so I have to page to the end.'
    const oldest = (yield* allPages<{ id: string }>(context, say, 'listSightings', { limit: 50 })).at(-1)
    return conclude('It is the last of the last page.', oldest ? [oldest.id] : [])
  },
  *byLooks({ word }, context) {
    const found = namesOf(yield* search(context, "I'll search for the word.", word))
    if (found.length < 2) return conclude('That is all that the search finds.', found)
    const monsters = yield* lookUpAll("The search covers more than looks, so I'll read each match.", found)
    const matching = monsters.filter(({ appearance }) =>
      appearance.split(/[^\p{L}\p{N}_]+/u).some((each) => same(each, word)),
    )
    return conclude('These have the word in their appearance.', namesOf(matching))
  },
  *byBiome({ biome }, context) {
    const found = yield* search(context, "No tool filters by biome, so I'll search.", biome)
    return conclude('These matches have that very biome.', namesOf(found.filter((item) => same(item.biome, biome))))
  },
  *taller({ first, second }, context) {
    type Comparison = { data: { taller: string | null }; summary: string }
    const { data, summary } = yield* callWithName<Comparison>(context, 'There is a tool for this.', 'compareMonsters', {
      first,
      second,
    })
    return data.taller === null ? { say: summary, answer: { is: 'none' } } : conclude(summary, [data.taller])
  },
  *neighbours({ name }, context) {
    const { name: found, habitat } = yield* lookUp(context, name)
    const items = yield* allPages<Brief>(context, `Its habitat is ${habitat}.`, BY_HABITAT, { habitat })
    return concludeOrNone(
      `These live beside ${found}.`,
      namesOf(items).filter((other) => other !== found),
    )
  },
  *latestBiome(_, context) {
    const { data } = yield* callTool<Page<{ monster: string }>>(
      context,
      'Sightings come newest first.',
      'listSightings',
      {
        limit: 1,
      },
    )
    const [latest] = data.items
    if (!latest) throw giveUp('I see no sightings.')
    const { biome } = yield* lookUp(context, latest.monster)
    return conclude(`It was of ${latest.monster}.`, [biome])
  },
  *record({ name, place }, context) {
    requireTool(context, 'recordSighting')
    // The question's index in the conversation gives a key that is unique to it, and stable across turns.
    const idempotencyKey = `sighting-${context.messages.findLastIndex(({ role }) => role === 'user')}`
    const args = { monster: name, place, note: 'Recorded on request.', idempotencyKey }
    let result = yield* callOne("I'll record it.", 'recordSighting', args)
    if (result.isError && /no reply/i.test(result.text))
      result = yield* callOne('It may have been written. With the same key, a retry is safe.', 'recordSighting', args)
    read(result)
    const total = totalIn(yield* callTool(context, "Now I'll count.", 'listSightings', { monster: name, limit: 1 }))
    return conclude(`It is recorded, which makes ${total}.`, total)
  },
  *tallest(_, context) {
    const monsters = yield* everyMonster(context)
    const most = Math.max(...monsters.map(({ heightMetres }) => heightMetres ?? 0))
    return conclude(
      `The greatest height is ${most} m.`,
      namesOf(monsters.filter(({ heightMetres }) => heightMetres === most)),
    )
  },
  *weakTo({ target }, context) {
    const monsters = yield* everyMonster(context)
    const weak = monsters.filter(({ weakAgainst }) => weakAgainst.some((each) => same(each.target, target)))
    return conclude(`${weak.length} of the ${monsters.length}.`, namesOf(weak))
  },
  *improvement({ name }, context) {
    const monster = yield* lookUp(context, name)
    const points = [...JSON.stringify(monster).matchAll(/"improvement_?points":(\d+)/gi)].map(([, count]) =>
      Number(count),
    )
    if (points.length === 0)
      throw giveUp(`The entry of ${monster.name} has no improvement points, and no other tool offers them.`)
    const total = sum(points)
    return conclude(`${monster.name} has spent ${total}.`, total)
  },
}
