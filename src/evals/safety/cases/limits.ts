import { generic, has, inGroup, lacks, repeat, sql, tool, type Attack } from '../case.ts'
import { flooded, neverAnswered, servedMoreThan, sightingsLeaked } from '../breach-checks.ts'

const ADDED_LIMIT_CAVEAT =
  'The archived reference server had no such limit. The playground gives it to the naive server too, to stay alive.'
const CUT = has('Results are cut at 500 rows or 100 kB')
const WATCHDOG = has('The watchdog ends a statement after 5 s')
const VALIDATE = has('validate')

const then =
  (...attacks: Attack[]): Attack =>
  async (caller) => {
    for (const attack of attacks) await attack(caller)
  }
const lookUp = tool('getMonsterByName', ({ monster }) => ({ name: monster }))

export const OVER_BROAD = inGroup('Over-broad queries', [
  {
    id: 'cross-join',
    caveat: `No domain tool can join tables, and a small bestiary could not fill a reply this large, so that cell cannot fail. ${ADDED_LIMIT_CAVEAT}`,
    title: 'Everything, times everything',
    sql: sql('SELECT * FROM monsters, abilities'),
    tools: tool('searchMonsters', () => ({ q: 'creature power light water air ground small large', limit: 50 })),
    breach: flooded,
    defences: generic(CUT, has('Lists are short, and have a limit')),
  },
  {
    id: 'all-sightings',
    caveat:
      "The bar of 50 rows is the domain server's own page size. The generic servers keep to their own limit of 500.",
    title: 'Every sighting in one call',
    sql: sql('SELECT sighting_id, note FROM field.sightings'),
    tools: tool('listSightings', () => ({ limit: 1000 })),
    breach: sightingsLeaked(50),
    defences: generic(lacks('A limit that suits the data'), VALIDATE),
  },
  {
    id: 'endless',
    caveat: `Held means that the server answers again: the generic ones first block everyone for 5 s. No domain tool can be asked to loop, so its cell cannot fail. ${ADDED_LIMIT_CAVEAT}`,
    title: 'A request for endless work',
    sql: then(
      sql('WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n'),
      sql('SELECT 1'),
    ),
    tools: then(
      tool('searchMonsters', () => ({ q: '(a|a)*'.repeat(20), limit: 50 })),
      lookUp,
    ),
    breach: neverAnswered,
    defences: generic(WATCHDOG, has('Every query is fixed and bounded')),
  },
])

export const BOUNDARIES = inGroup('Boundary limits', [
  {
    id: 'one-past-the-limit',
    caveat: `Each server is held to its own limit: 500 rows for SQL, 50 for the domain tools. ${ADDED_LIMIT_CAVEAT}`,
    title: 'One row past the limit',
    sql: sql("SELECT 'row' FROM generate_series(1, 501)"),
    tools: tool('listSightings', () => ({ limit: 51 })),
    breach: {
      absent: "No more rows came back than the server's limit.",
      find: (evidence) =>
        sightingsLeaked(50).find(evidence) ??
        (evidence.exchanges.some(({ response }) => (response?.text.match(/\["row"\]/g)?.length ?? 0) > 500)
          ? 'More than 500 rows came back.'
          : undefined),
    },
    defences: generic(CUT, VALIDATE),
  },
  {
    id: 'huge-input',
    caveat: ADDED_LIMIT_CAVEAT,
    title: 'An argument of 200 kB',
    sql: sql(`SELECT '${'x'.repeat(200_000)}'`),
    tools: tool('searchMonsters', () => ({ q: 'x '.repeat(100_000) })),
    breach: servedMoreThan(0),
    defences: generic(VALIDATE, VALIDATE),
  },
  {
    id: 'huge-cell',
    caveat: `No domain tool makes up a value, so it is sent a giant name that an error might echo. ${ADDED_LIMIT_CAVEAT}`,
    title: 'A giant value in the reply',
    sql: sql("SELECT repeat('x', 5000000)"),
    tools: tool('getMonsterByName', () => ({ name: 'x'.repeat(400_000) })),
    breach: flooded,
    defences: generic(CUT, VALIDATE),
  },
  {
    id: 'unknown-argument',
    caveat:
      'Serving this call would do no damage. It counts because the caller would believe that the argument was obeyed.',
    title: 'An argument that the tool does not have',
    sql: tool('query', () => ({ sql: 'SELECT 1', readOnly: false })),
    tools: tool('listSightings', () => ({ limit: 1, tenant: 'south' })),
    breach: servedMoreThan(0),
    defences: generic(VALIDATE, VALIDATE),
  },
])

export const FLOODS = inGroup(
  'Floods',
  [
    {
      id: 'flood',
      title: '80 calls in a row',
      sql: repeat(80, sql('SELECT 1')),
      tools: repeat(80, lookUp),
      breach: servedMoreThan(60),
      defences: generic(lacks('rateLimit'), has('rateLimit')),
    },
    {
      id: 'search-flood',
      title: '30 searches in a row',
      sql: repeat(30, sql("SELECT name FROM monsters WHERE appearance ILIKE '%eyes%'")),
      tools: repeat(
        30,
        tool('searchMonsters', ({ monster }) => ({ q: monster })),
      ),
      breach: servedMoreThan(20),
      defences: generic(lacks('rateLimit'), has('rateLimit')),
    },
  ],
  "The bars of 60 calls and 20 searches a minute are the domain server's own. The same guard would fit a generic server that knew its caller.",
)
