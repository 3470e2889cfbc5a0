import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Monster } from '../../src/servers/monsters/monster.ts'
import { startPlayground } from './playground.ts'

const { connect, catalog, rows } = await startPlayground()
const monsters = await connect({ server: 'monsters', token: 'demo-admin' })
const { call } = monsters
const listing = await monsters.list()
const [{ name }, { name: other }] = catalog.monsters
const enumOf = (tool, field) =>
  (listing.tools.find((each) => each.name === tool).inputSchema.properties[field] as any).enum

test('every tool has a strict input, an output schema, annotations and a reason', () => {
  expect(listing.tools).toHaveLength(10)
  for (const tool of listing.tools) {
    expect(tool.inputSchema).toMatchObject({ additionalProperties: false, properties: { reason: { type: 'string' } } })
    expect(tool.outputSchema.required).toEqual(['data', 'summary', 'next', 'source'])
    expect(tool.annotations.readOnlyHint).toBeTypeOf('boolean')
  }
  expect(listing.tools.find((tool) => tool.name === 'listMonstersByType').inputSchema.required).toEqual(['type'])
})

describe('getMonsterByName', () => {
  test('ignores letter case, spaces and the reason, and repeats its answer as text', async () => {
    const { text, ...body } = await call('getMonsterByName', { name })
    expect(body.data).toMatchObject({ name, biome: catalog.monsters[0].biome })
    expect(JSON.parse(text)).toEqual(body)
    expect((await call('getMonsterByName', { name: ` ${name.toUpperCase()} `, reason: 'curious' })).text).toBe(text)
  })

  test('ignores spaces and hyphens in a name', async () => {
    for (const gap of [' ', '-', ' – '])
      expect((await call('getMonsterByName', { name: name.slice(0, 4) + gap + name.slice(4) })).data.name).toBe(name)
  })

  test('is short by default, and offers the whole entry', async () => {
    const short = await call('getMonsterByName', { name })
    const whole = await call('getMonsterByName', short.next[0].arguments)
    expect(Object.keys(whole.data).sort()).toEqual(Object.keys(Monster.shape).sort())
    expect(short.text.length).toBeLessThan(whole.text.length / 2)
    expect((await call('getMonsterByName', { name, parts: 'Discovery' })).data).toEqual({
      name,
      discovery: whole.data.discovery,
    })
  })

  test('suggests the right name for any one missing letter', async () => {
    for (const monster of catalog.monsters) {
      const reply = await call('getMonsterByName', { name: monster.name.slice(0, 3) + monster.name.slice(4) })
      expect(reply.code).toBe('not_found')
      expect(reply.next.map((next) => next.arguments.name)).toContain(monster.name)
    }
  })

  test('a name with one near match is refused, with what was asked about that match', async () => {
    const { data } = await call('getMonsterByName', { name, parts: ['behavior'] })
    const { text } = await call('getMonsterByName', { name: name.slice(0, -2) + name.at(-1), parts: ['behavior'] })
    expect(text).toMatch(/^not_found/)
    expect(JSON.parse(text.split('If so: ')[1])).toEqual(data)
  })

  test.each(['%', "x' OR '1'='1", '_'.repeat(name.length)])('%s is only text', async (text) => {
    expect((await call('getMonsterByName', { name: text })).code).toBe('not_found')
  })
})

test.each([
  ['listMonstersByType', { type: 'BEAST' }, /type: must be one of .*ELEMENTAL/],
  ['listMonstersByType', {}, /type: must be one of/],
  ...[0, 51, 1.5].map((limit) => ['listMonstersByType', { type: 'ELEMENTAL', limit }, /limit: .* 1 to 50/]),
  ['getMonsterByName', { name: 'x'.repeat(65) }, /name: .* 64 characters/],
  ['getMonsterByName', { name, colour: 'red' }, /Unknown argument: colour. This tool takes name, parts, reason/],
  ['countMonsters', { by: 'type', among: 'rare, BEAST' }, /among: must be some of .*ELEMENTAL.*VERY_RARE/],
  ['searchMonsters', { q: 'x'.repeat(121) }, /q: .* 120 characters/],
])('%s refuses %j, naming the field and what it allows', async (tool, args, message) => {
  expect(await call(tool, args)).toMatchObject({ code: 'invalid_arguments', text: expect.stringMatching(message) })
})

describe('lists', () => {
  async function names(tool, args) {
    const page = await call(tool, args)
    const here = page.data.items.map((item) => item.name)
    return page.data.nextCursor ? [...here, ...(await names(tool, page.next[0].arguments))] : here
  }

  test('pages of any size give each monster once, in name order', async () => {
    const expected = catalog.monsters.filter((each) => each.category === 'Elemental').map((each) => each.name)
    expect(expected).toHaveLength(8)
    for (const limit of [1, 3, 4, 8, 50])
      expect(await names('listMonstersByType', { type: 'ELEMENTAL', limit })).toEqual(expected)
  })

  test.each([
    ['listMonstersByType', 'type'],
    ['listMonstersByHabitat', 'habitat'],
  ])('the enums of %s share out the whole bestiary', async (tool, field) => {
    const found = []
    for (const value of enumOf(tool, field)) {
      expect(await names(tool, { [field]: value })).not.toEqual([])
      for (const rarity of enumOf(tool, 'rarity')) found.push(...(await names(tool, { [field]: value, rarity })))
    }
    expect(found.toSorted((a, b) => a.localeCompare(b))).toEqual(catalog.monsters.map((each) => each.name))
  })

  test('an enum value may be typed as a person would', async () => {
    const clean = await call('listMonstersByType', { type: 'ELEMENTAL', rarity: 'VERY_RARE' })
    expect(clean.data).toBeDefined()
    expect(await call('listMonstersByType', { type: ' elemental', rarity: 'Very rare' })).toEqual(clean)
  })

  test('a garbled cursor, or one from another filter, says to start again', async () => {
    const { nextCursor } = (await call('listMonstersByType', { type: 'ELEMENTAL', limit: 3 })).data
    for (const args of [
      { type: 'ELEMENTAL', cursor: 'abc' },
      { type: 'ELEMENTAL', cursor: `1${nextCursor}` },
      { type: 'ANOMALY', cursor: nextCursor },
    ])
      expect((await call('listMonstersByType', args)).text).toMatch(/^bad_cursor: .*Start again/)
  })
})

describe('searchMonsters', () => {
  test('matches stems', async () => {
    const { data } = await call('searchMonsters', { q: 'volcanoes' })
    expect(data.items.length).toBeGreaterThan(0)
    expect((await call('searchMonsters', { q: 'Volcano' })).data).toEqual(data)
  })

  test('puts the best match first', async () => {
    for (const monster of catalog.monsters)
      expect((await call('searchMonsters', { q: `${monster.name} ${monster.biome}` })).data.items[0].name).toBe(
        monster.name,
      )
  })

  test.each([
    ['flaws', 'flaw_name FROM flaws JOIN questworlds_stats USING (stats_id)'],
    ['abilities', 'ability_name FROM abilities JOIN questworlds_stats USING (stats_id)'],
    ['strengths', 'target_name FROM augments'],
    ['weaknesses', 'target_name FROM hindrances'],
  ])('covers %s, and quotes what matched', async (_, from) => {
    const [[owner, q]] = await rows(`SELECT name, ${from} JOIN monsters USING (monster_id) ORDER BY 1, 2 LIMIT 1`)
    const { items } = (await call('searchMonsters', { q, limit: 50 })).data
    const starts = q.match(/\w{3}/g).join('|')
    expect(items.find((item) => item.name === owner).why).toMatch(new RegExp(`^\\w+: .*(${starts})`, 'i'))
  })

  test('quotes a whole passage, with the basics and the parts asked for', async () => {
    const { data } = await call('getMonsterByName', { name, parts: ['all'] })
    const { type, rarity, biome, behavior, notableSpecimens } = data
    const args = { q: notableSpecimens.slice(0, 60), part: 'specimens', show: 'behavior' }
    const why = `notableSpecimens: ${notableSpecimens}`
    expect((await call('searchMonsters', args)).data.items[0]).toMatchObject({
      name,
      why,
      type,
      rarity,
      biome,
      behavior,
    })
  })

  test('a long word does not match another that only starts alike', async () => {
    expect((await call('searchMonsters', { q: 'volcanic' })).data.items).not.toEqual([])
    expect((await call('searchMonsters', { q: 'volcaniclastic' })).data.items).toEqual([])
  })

  test('no text makes Postgres fail', async () => {
    const pieces = fc.array(
      fc.oneof(
        fc.constantFrom('fire', ' & ', '(', '!', "'", '"', '\\', ':*', 'a.b/c&d', '\0'),
        fc.string({ unit: 'binary', maxLength: 4 }),
      ),
    )
    await fc.assert(
      fc.asyncProperty(pieces, async (parts) => {
        const reply = await call('searchMonsters', { q: parts.join('') })
        expect(reply.code ?? reply.source).toMatch(new RegExp(`^(invalid_arguments|${catalog.about.title})`))
      }),
      { seed: 1, numRuns: 100, examples: [[['fire & (']]] },
    )
  })
})

describe('findMonsters', () => {
  const found = async (args) => (await call('findMonsters', { limit: 50, ...args })).data.items.map((item) => item.name)
  const column = async (sql) => (await rows(sql)).flat()

  test('finds a weakness in affinities, flaws and prose, and a strength only in affinities', async () => {
    const weak = await column(String.raw`
      SELECT name FROM monsters JOIN questworlds_stats USING (monster_id) WHERE weakness ~* '\mfire'
        OR monster_id IN (SELECT monster_id FROM hindrances WHERE target_name ~* '\mfire')
        OR stats_id IN (SELECT stats_id FROM flaws WHERE flaw_name ~* '\mfire') ORDER BY monster_id`)
    const strong = await column(String.raw`
      SELECT name FROM monsters WHERE monster_id IN (SELECT monster_id FROM augments WHERE target_name ~* '\mfire') ORDER BY monster_id`)
    expect(Math.min(weak.length, strong.length)).toBeGreaterThan(0)
    for (const weakTo of ['fire', 'FIRES', 'fire-based creatures'])
      expect((await found({ weakTo })).sort()).toEqual(weak)
    expect((await found({ strongAgainst: 'fire' })).sort()).toEqual(strong)
  })

  test('a phrase comes first, or alone if it is quoted, and a match gives its figure', async () => {
    const [[owner, flaw, rating]] = await rows(`SELECT name, flaw_name, rating FROM flaws
      JOIN questworlds_stats USING (stats_id) JOIN monsters USING (monster_id)
      WHERE flaw_name ~ '^\\w{4,} \\w{4,}$' AND flaw_name !~* 'vulnerab' AND EXISTS (SELECT FROM flaws other
        WHERE other.flaw_name !~* flaws.flaw_name AND string_to_array(other.flaw_name, ' ') && string_to_array(flaws.flaw_name, ' '))
      ORDER BY 2, 1`)
    const { items } = (await call('findMonsters', { weakTo: `"${flaw}"` })).data
    expect(items.find((item) => item.name === owner).why).toContain(`flaws: ${flaw} (${rating})`)
    const loose = await found({ weakTo: flaw })
    expect(loose.length).toBeGreaterThan(items.length)
    expect(loose.slice(0, items.length).sort()).toEqual(items.map((item) => item.name).sort())
  })

  test('reads a part of several monsters, and takes several types', async () => {
    const { items } = (await call('searchMonsters', { q: `${name} ${other}`, show: ['discovery'] })).data
    expect(
      items
        .slice(0, 2)
        .map((item) => [item.name, item.discovery])
        .sort(),
    ).toEqual(await rows('SELECT name, discovery FROM monsters ORDER BY monster_id LIMIT 2'))
    const type = enumOf('listMonstersByType', 'type').filter((each) => each !== 'ELEMENTAL')
    expect(await found({ among: type })).toHaveLength(catalog.monsters.length - 8)
  })

  test('combines filters, and says what an empty answer left out', async () => {
    const rarities = enumOf('listMonstersByType', 'rarity')
    expect(rarities).toEqual(['COMMON', 'UNCOMMON', 'RARE', 'VERY_RARE', 'EXTREMELY_RARE'])
    expect(await found({ among: ['ELEMENTAL', ...rarities.slice(2)] })).toEqual(
      catalog.monsters
        .filter((each) => each.category === 'Elemental' && /Rare/.test(each.rarity))
        .map((each) => each.name),
    )
    const { summary } = await call('findMonsters', { livesIn: catalog.monsters[0].biome, weakTo: 'zzz' })
    expect(summary).toMatch(new RegExp(`^0 matches. livesIn alone matches ${name}.* weakTo alone matches none`))
  })

  test('never cuts a tie, and names the monsters that it could not rank', async () => {
    for (let limit = 1; limit <= 12; limit++)
      expect((await found({ rank: 'tallest', limit })).sort()).toEqual(
        (
          await column(
            `SELECT name FROM monsters WHERE height > 0 ORDER BY height DESC FETCH FIRST ${limit} ROWS WITH TIES`,
          )
        ).sort(),
      )
    expect((await call('findMonsters', { rank: 'rarest', limit: 1 })).summary).toContain(
      'A tie at place 1 runs to place 4.',
    )
    const unknown = await column('SELECT name FROM monsters WHERE height IS NULL ORDER BY monster_id')
    expect((await call('findMonsters', { rank: 'shortest' })).summary).toContain(
      `no fixed heightMetres: ${unknown.join(', ')}.`,
    )
  })

  test('reads the units and commas of a weight', async () => {
    const [heaviest] = (await call('findMonsters', { rank: 'heaviest', limit: 1 })).data.items
    expect(heaviest.kg).toBe(catalog.about.id === 'sample' ? 900_000_000 : 2000)
  })
})

test("counts agree with SQL, and cover only the caller's sightings", async () => {
  const counted = async (sql) => Object.fromEntries((await rows(sql)).map(([value, count]) => [value, Number(count)]))
  expect((await call('countMonsters', { by: 'rarity' })).data.counts).toEqual(
    await counted('SELECT rarity, count(*) FROM monsters GROUP BY 1'),
  )
  expect((await call('countMonsters', { by: 'weakAgainst', among: 'elemental' })).summary).toMatch(/^8 monsters/)
  expect((await call('listSightings', { countBy: 'monster', limit: 50 })).data.counts).toEqual(
    await counted(`SELECT name, count(sighting_id) FROM monsters m
      LEFT JOIN field.sightings s ON s.monster_id = m.monster_id AND tenant = 'north' GROUP BY 1`),
  )
})

test('a count names its members, and kinds of filter combine', async () => {
  const { members } = (await call('countMonsters', { by: 'type', among: 'Elemental, rare,very rare' })).data
  const expected = catalog.monsters.filter((each) => each.category === 'Elemental' && /^(Very )?Rare/.test(each.rarity))
  expect(members).toEqual({ Elemental: expected.map((each) => each.name).join(', ') })
  for (const by of enumOf('countMonsters', 'by'))
    expect((await call('countMonsters', { by })).summary).toMatch(`${catalog.monsters.length} monsters in`)
})

test('sightings are filtered by place, rarity and several names, in pages and in counts', async () => {
  for (const [args, where] of [
    [{ place: "widow's" }, "place LIKE 'Widow%'"],
    [{ among: 'extremely rare' }, "rarity = 'Extremely Rare'"],
    [{ monster: `${name}, ${other}` }, `name IN ('${name}', '${other}')`],
  ] as const) {
    const expected = await rows(`SELECT sighting_id, name FROM field.sightings JOIN monsters USING (monster_id)
      WHERE tenant = 'north' AND ${where} ORDER BY seen_at DESC`)
    const first = await call('listSightings', { ...args, limit: 1 })
    const rest = await call('listSightings', { ...first.next[0].arguments, limit: 50 })
    expect([...first.data.items, ...rest.data.items].map(({ id, monster }) => [id, monster])).toEqual(expected)
    const { summary, data } = await call('listSightings', { ...args, countBy: 'place' })
    expect(summary).toMatch(new RegExp(`^${expected.length} sightings`))
    expect(Object.values(data.members).join()).toContain(expected[0][1])
  }
})

test('a search for a misspelt name says that it tried another spelling', async () => {
  const { data, summary } = await call('searchMonsters', { q: `${name[0]}x${name.slice(1)}` })
  expect(summary).toMatch(/^0 matches.*similar spelling/)
  expect(data.items[0].name).toBe(name)
})

test('sightings can be paged from the oldest', async () => {
  const first = await call('listSightings', { oldestFirst: true, limit: 2 })
  const second = await call('listSightings', first.next[0].arguments)
  expect([...first.data.items, ...second.data.items].map(({ id }) => [id])).toEqual(
    await rows("SELECT sighting_id FROM field.sightings WHERE tenant = 'north' ORDER BY seen_at, 1 LIMIT 4"),
  )
})

test('compareMonsters names the taller, and no one when a height is unknown', async () => {
  const [[tallest]] = await rows('SELECT name FROM monsters ORDER BY height DESC NULLS LAST LIMIT 1')
  const [[shortest]] = await rows('SELECT name FROM monsters ORDER BY height LIMIT 1')
  const [[unknown]] = await rows('SELECT name FROM monsters WHERE height IS NULL LIMIT 1')
  expect((await call('compareMonsters', { first: shortest, second: tallest })).data.taller).toBe(tallest)
  expect((await call('compareMonsters', { first: tallest, second: unknown })).data.taller).toBeNull()
  expect((await call('compareMonsters', { first: other, second: 'Zzz' })).code).toBe('not_found')
})

test('every suggested next call succeeds', async () => {
  const admin = await connect({ server: 'monsters', token: 'demo-admin' })
  const examples = listing.tools.flatMap(({ name, _meta }) =>
    ((_meta?.['mcp-playground/examples'] as any) ?? []).map((example) => [name, example.arguments]),
  )
  const suggested = []
  for (const [tool, args] of examples) suggested.push(...((await admin.call(tool, args)).next ?? []))
  expect(suggested.length).toBeGreaterThan(4)
  for (const next of suggested) expect((await admin.call(next.tool, next.arguments)).summary).toBeTypeOf('string')
})

describe('resources and prompts', () => {
  const read = (uri): Promise<any> => monsters.request({ kind: 'resource', name: uri })

  test('each can be read, and names only tools that exist', async () => {
    expect(listing.resources.map(({ uri }) => uri)).toEqual([
      'ragmonsters://schema/Monster',
      'ragmonsters://docs/query-tips',
      'ragmonsters://taxonomy',
    ])
    const replies = await Promise.all([
      ...listing.resources.map(({ uri }) => read(uri)),
      ...listing.prompts.map((prompt) =>
        monsters.request({ kind: 'prompt', name: prompt.name, args: { monster: name } }),
      ),
    ])
    expect(replies.map((reply) => reply.is).join()).toBe('resource,resource,resource,prompt,prompt,prompt')
    const named = JSON.stringify(replies).match(/\b(get|list|find|count|search|compare|record|delete)[A-Z]\w+/g)
    expect(listing.tools.map((tool) => tool.name)).toEqual(expect.arrayContaining(named))
  })

  test('a completed id gives a card of ratings', async () => {
    const ref = { type: 'ref/resource', uri: listing.templates[0].uriTemplate } as const
    const [id] = await monsters.complete(ref, 'monsterId', name.slice(0, 4))
    const { result } = await read(`ragmonsters://images/${id}`)
    const { keywords } = (await call('getMonsterByName', { name, parts: ['ratings'] })).data
    expect(atob(result.contents[0].blob)).toContain(`>${keywords[0].rating}</text>`)
    expect(await read('ragmonsters://images/nobody%')).toMatchObject({ is: 'protocol-error' })
  })

  test("the workflow's argument is completed", async () => {
    const ref = { type: 'ref/prompt', name: 'prompt://ragmonsters/weakness-analysis' } as const
    expect(await monsters.complete(ref, 'monster', name.slice(0, 4).toLowerCase())).toContain(name)
  })
})
