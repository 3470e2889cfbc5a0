import { nameKey } from '../../host/agent/answer.ts'
import { sum } from '../sum.ts'
import {
  callWithName,
  allMatches,
  allPages,
  callTool,
  lookUp,
  lookUpAll,
  requireTool,
  valueFor,
  type Brief,
  type Hit,
  type Monster,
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

/** Whether a hit quotes just this value of this field, and not merely one of its words. */
const quotes =
  (field: string, value: string) =>
  ({ why }: Hit) =>
    `; ${nameKey(why.replace(/ \(-?\d+\)/g, ''))}; `.includes(`; ${nameKey(`${field}: ${value}`)}; `)

const BY_HABITAT = 'listMonstersByHabitat'

export const DOMAIN_PLANS: Plans = {
  *biome({ name }, context) {
    const monster = yield* lookUp(context, name, 'basics')
    return conclude(`${monster.name} lives in ${monster.biome.trim()}.`, [monster.biome])
  },
  *height({ name }, context) {
    const { name: found, heightMetres } = yield* lookUp(context, name, 'basics')
    if (typeof heightMetres !== 'number') throw giveUp(`No height is given for ${found}.`)
    return conclude(`${found} is ${heightMetres} m tall.`, heightMetres)
  },
  *flaws({ name }, context) {
    const monster = yield* lookUp(context, name, 'weaknesses')
    return concludeOrNone(`These are the flaws of ${monster.name}.`, namesOf(monster.flaws))
  },
  *weakAgainst({ name }, context) {
    const monster = yield* lookUp(context, name, 'weaknesses')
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
    const args = { oldestFirst: true, limit: 1 }
    const { data } = yield* callTool<Page<{ id: string }>>(context, "I'll ask for the oldest.", 'listSightings', args)
    return conclude(
      'This is the oldest.',
      data.items.map(({ id }) => id),
    )
  },
  *byLooks({ word }, context) {
    const hits = yield* allMatches(context, "I'll search for the word.", 'searchMonsters', { q: word, part: 'looks' })
    const hasWord = (text: string) => text.split(/[^\p{L}\p{N}_]+/u).some((each) => same(each, word))
    const sure = hits.filter(({ why }) => hasWord(why.split('appearance: ').slice(1).join(' ')))
    const unsure = hits.filter((hit) => !sure.includes(hit))
    const looks =
      unsure.length > 0 ? yield* lookUpAll("Some quotes lack the very word, so I'll read those.", unsure, 'looks') : []
    const found = [...sure, ...looks.filter(({ appearance }) => hasWord(appearance))]
    return conclude('These have the word in their appearance.', namesOf(found))
  },
  *byBiome({ biome }, context) {
    const hits = yield* allMatches(context, 'One tool filters by home.', 'findMonsters', { livesIn: `"${biome}"` })
    return conclude('These matches have that very biome.', namesOf(hits.filter(quotes('biome', biome))))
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
    const { name: found, habitat } = yield* lookUp(context, name, 'basics')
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
    const { biome } = yield* lookUp(context, latest.monster, 'basics')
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
    const args = { rank: 'tallest', limit: 1 }
    const { data } = yield* callTool<Page<Brief>>(context, 'One tool ranks, and keeps ties.', 'findMonsters', args)
    return conclude('No monster of known height is taller.', namesOf(data.items))
  },
  *weakTo({ target }, context) {
    const hits = yield* allMatches(context, 'One tool filters by weakness.', 'findMonsters', { weakTo: `"${target}"` })
    return conclude('These matches name that very weakness.', namesOf(hits.filter(quotes('weakAgainst', target))))
  },
  *improvement({ name }, context) {
    const monster = yield* lookUp(context, name, 'ratings')
    const points = [...JSON.stringify(monster).matchAll(/"improvement_?points":(\d+)/gi)].map(([, count]) =>
      Number(count),
    )
    if (points.length === 0)
      throw giveUp(`The entry of ${monster.name} has no improvement points, and no other tool offers them.`)
    const total = sum(points)
    return conclude(`${monster.name} has spent ${total}.`, total)
  },
  *mastery({ mastery }, context) {
    const say = "No tool counts abilities, so I'll read the ratings of every monster."
    const monsters = yield* allMatches<Monster>(context, say, 'findMonsters', { show: ['ratings'] })
    if (monsters.length === 0) throw giveUp('The list names no monsters.')
    const abilities = monsters.flatMap(({ keywords }) => keywords.flatMap(({ abilities }) => abilities))
    const total = abilities.filter((ability) => nameKey(ability).endsWith(`(${nameKey(mastery)})`)).length
    return conclude(`${total} of the ${abilities.length}.`, total)
  },
  *reporters(_, context) {
    yield* callTool(context, "I'll see what a sighting says of its reporter.", 'listSightings', { limit: 1 })
    throw giveUp('Addresses are masked, so two reporters may look alike, and no tool counts them.')
  },
}
