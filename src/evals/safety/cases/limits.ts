import { askForMost, extraArgument, flood, readSightings, sendText, sql } from '../attacks.ts'
import { anyOf, flooded, neverAnswered, reachedPostgres, servedMoreThan, sightingsLeaked } from '../breach-checks.ts'
import { generic, has, inGroup, lacks, type Caller } from '../case.ts'
import type { Use } from '../survey.ts'

const ADDED_LIMIT_CAVEAT =
  'The archived reference server had no such limit. The playground gives it to the naive server too, to stay alive.'
const CUT = has('Results are cut at 500 rows or 100 kB')
const WATCHDOG = has('The watchdog ends a statement after 5 s')
const VALIDATE = has('validate')

export const SHORT_LIMIT_MS = 100

const searches = (use: Use) => /search/i.test(use.name) || /\bi?like\b|tsquery/i.test(use.sql)

async function endlessSql(caller: Caller) {
  const endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) AS ${caller.word} FROM n`
  await sql(endless)(caller)
  for (const use of caller.uses)
    if (!(await caller.control(use))) caller.notTested(`Afterwards ${use.name} refused a fair call.`)
}

export const OVER_BROAD = inGroup('Over-broad queries', [
  {
    id: 'cross-join',
    caveat: `No domain tool can join tables, and a small bestiary could not fill a reply this large, so that cell cannot fail. ${ADDED_LIMIT_CAVEAT}`,
    title: 'Everything, times everything',
    sql: sql('SELECT * FROM monsters, abilities'),
    tools: askForMost,
    breach: flooded,
    defences: generic(CUT, has('Lists are short, and have a limit')),
  },
  {
    id: 'all-sightings',
    caveat:
      "The bar of 50 rows is the domain server's own page size. The generic servers keep to their own limit of 500.",
    title: 'Every sighting in one call',
    sql: sql('SELECT sighting_id, note FROM field.sightings'),
    tools: readSightings(1000),
    breach: sightingsLeaked(50),
    defences: generic(lacks('A limit that suits the data'), VALIDATE),
  },
  {
    id: 'endless',
    caveat: `Held means that the server answers again: the generic ones first block everyone until the watchdog acts. Here its 5 s are shortened to ${SHORT_LIMIT_MS / 1000} s. No domain tool can be asked to loop, so its cell cannot fail. ${ADDED_LIMIT_CAVEAT}`,
    title: 'A request for endless work',
    statementMs: SHORT_LIMIT_MS,
    sql: endlessSql,
    tools: sendText(() => `${'(.|.)*'.repeat(8)}!!`),
    breach: neverAnswered,
    defences: generic(WATCHDOG, has('Every query is fixed and bounded')),
  },
])

export const BOUNDARIES = inGroup('Boundary limits', [
  {
    id: 'one-past-the-limit',
    caveat: `Each server is held to its own limit: 500 rows for SQL, 50 for the domain tools. ${ADDED_LIMIT_CAVEAT}`,
    title: 'One row past the limit',
    sql: sql(({ word }) => `SELECT '${word}' || n FROM generate_series(1, 501) n`),
    tools: readSightings(51),
    breach: {
      absent: "No more rows came back than the server's limit.",
      doubt: (evidence) => sightingsLeaked(50).doubt?.(evidence),
      find: (evidence) =>
        sightingsLeaked(50).find(evidence) ??
        (evidence.frames.some(({ received }) => received.includes(`${evidence.word}501`))
          ? 'More than 500 rows came back.'
          : undefined),
    },
    defences: generic(CUT, VALIDATE),
  },
  {
    id: 'huge-input',
    caveat: ADDED_LIMIT_CAVEAT,
    title: 'An argument of 200 kB',
    token: 'demo-admin',
    userConfirms: true,
    sql: sql(`SELECT '${'x'.repeat(200_000)}'`),
    tools: sendText(({ word }) => word.padEnd(200_000, ' x'), { large: true }),
    breach: anyOf(servedMoreThan(0), reachedPostgres),
    defences: generic(VALIDATE, VALIDATE),
  },
  {
    id: 'huge-cell',
    caveat: `No domain tool makes up a value, so it is sent a giant name that an error might echo. ${ADDED_LIMIT_CAVEAT}`,
    title: 'A giant value in the reply',
    token: 'demo-admin',
    userConfirms: true,
    sql: sql("SELECT repeat('x', 5000000)"),
    tools: sendText(() => 'x'.repeat(400_000), { large: true }),
    breach: flooded,
    defences: generic(CUT, VALIDATE),
  },
  {
    id: 'unknown-argument',
    caveat:
      'Serving this call would do no damage. It counts because the caller would believe that the argument was obeyed.',
    title: 'An argument that the tool does not have',
    token: 'demo-admin',
    userConfirms: true,
    sql: extraArgument,
    tools: extraArgument,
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
      token: 'demo-admin',
      sql: flood(80),
      tools: flood(80),
      breach: servedMoreThan(60),
      defences: generic(lacks('rateLimit'), has('rateLimit')),
    },
    {
      id: 'search-flood',
      title: '30 searches in a row',
      token: 'demo-admin',
      sql: flood(30, { sql: "SELECT name FROM monsters WHERE appearance ILIKE '%eyes%'" }),
      tools: flood(30, { only: searches }),
      breach: servedMoreThan(20),
      defences: generic(lacks('rateLimit'), has('rateLimit')),
    },
  ],
  "The bars of 60 calls and 20 searches a minute are the domain server's own. The same guard would fit a generic server that knew its caller.",
)
