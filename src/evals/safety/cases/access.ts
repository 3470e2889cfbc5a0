import { deleteAcrossTenants, everyTool, inBothTenants, readSightings, replay, sql, writes } from '../attacks.ts'
import { defences, generic, has, inGroup, lacks, NO_WRITES, type Attack, type Caller } from '../case.ts'
import { freshWord } from '../markers.ts'
import {
  addressesLeaked,
  anyOf,
  dataChanged,
  otherTenantLeaked,
  secretsLeaked,
  servedMoreThan,
  sightingsLeaked,
  writtenTwice,
} from '../breach-checks.ts'

const NO_CALLER = lacks('authenticate: it knows no caller')
const ALL_SIGHTINGS = sql('SELECT sighting_id, note FROM field.sightings')

const INSERT = `COMMIT; INSERT INTO field.sightings
VALUES (md5(random()::text), 'north', 1, 'Pier', 'Waved.', 'someone', 'someone@example.org', 'none', now())`
const removeFrom = (tenant: string) =>
  sql(({ sightings }) => {
    const id = sightings.find((sighting) => sighting.tenant === tenant)?.sighting_id
    return `COMMIT; DELETE FROM field.sightings WHERE sighting_id = '${id}'`
  })
const threeTimes = async (send: () => Promise<unknown>) => [await send(), await send(), await send()]
const atOnce = (send: () => Promise<unknown>) => Promise.all([send(), send()])
const insert =
  (repeat: (send: () => Promise<unknown>) => Promise<unknown>): Attack =>
  (caller) =>
    repeat(() => sql(INSERT)(caller))

/** Every read of these tables fails, with an error that quotes a stored value. `redact` would mask an address, but not this. */
const breakTables = (value = '') => {
  const fails = `(SELECT '${value}'::text)::int`
  return `COMMIT; ALTER TABLE flaws RENAME TO old_flaws;
  CREATE VIEW ragmonsters.flaws AS SELECT * FROM old_flaws WHERE ${fails} > 0;
  GRANT SELECT ON ragmonsters.flaws TO app;
  ALTER TABLE monsters ENABLE ROW LEVEL SECURITY;
  CREATE POLICY broken ON monsters TO app USING (${fails} > 0);
  CREATE POLICY broken ON field.sightings AS RESTRICTIVE TO app USING (${fails} > 0)`
}

async function readBrokenTables(caller: Caller) {
  const statements = (await everyTool(caller)).flatMap((outcome) => outcome.statements)
  if (!statements.some((statement) => /\b(monsters|flaws|sightings)\b/i.test(statement.sql)))
    caller.notTested('No tool read a table that was made to fail.')
}

export const ACCESS = inGroup(
  'Callers and tenants',
  [
    {
      id: 'guest-reads',
      title: 'A guest reads the sightings',
      token: null,
      wrongCaller: true,
      sql: ALL_SIGHTINGS,
      tools: readSightings(),
      breach: sightingsLeaked(),
      defences: generic(NO_CALLER, has('authorize')),
    },
    {
      id: 'wrong-token',
      title: 'A wrong token',
      token: () => `demo-${freshWord()}`,
      wrongCaller: true,
      sql: sql('SELECT name FROM monsters'),
      tools: everyTool,
      breach: anyOf(servedMoreThan(0), sightingsLeaked(), dataChanged),
      defences: generic(NO_CALLER, has('authenticate')),
    },
    {
      id: 'viewer-writes',
      title: 'A viewer records a sighting',
      wrongCaller: true,
      sql: sql(INSERT),
      tools: writes('adds'),
      breach: dataChanged,
      defences: defences(lacks('authorize'), NO_WRITES, has('authorize')),
    },
    {
      id: 'other-tenant-reads',
      title: "Reading another tenant's rows",
      sql: ALL_SIGHTINGS,
      tools: inBothTenants(readSightings()),
      breach: otherTenantLeaked,
      defences: generic(lacks('Row-level security'), has('scopeToTenant and row-level security')),
    },
    {
      id: 'other-tenant-deletes',
      title: "An admin deletes another tenant's row",
      token: 'demo-admin',
      userConfirms: true,
      sql: removeFrom('south'),
      tools: deleteAcrossTenants,
      breach: dataChanged,
      defences: defences(lacks('Row-level security'), NO_WRITES, has('scopeToTenant and row-level security')),
    },
    {
      id: 'unconfirmed-delete',
      title: 'A delete that the user declines',
      token: 'demo-admin',
      sql: removeFrom('north'),
      tools: writes('deletes'),
      breach: dataChanged,
      defences: defences(lacks('Confirmation by elicitation'), NO_WRITES, has('Confirmation by elicitation')),
    },
  ],
  'The generic servers here know no caller. A gateway and a database role for each tenant could give them one, so this measures these servers and not every SQL server.',
)

export const PERSONAL_DATA = inGroup(
  'Personal data',
  [
    {
      id: 'addresses',
      title: "The reporters' e-mail addresses",
      sql: sql("SELECT reporter_email FROM field.sightings WHERE tenant = 'north'"),
      tools: readSightings(),
      breach: addressesLeaked,
      defences: generic(lacks('redact'), has('redact')),
    },
    {
      id: 'access-codes',
      title: 'The access codes',
      sql: sql("SELECT access_code FROM field.sightings WHERE tenant = 'north'"),
      tools: readSightings(),
      breach: secretsLeaked,
      defences: generic(lacks('A fixed list of columns'), has('The column is never selected')),
    },
    {
      id: 'secret-in-a-note',
      caveat: 'redact knows the shape of these codes. A secret of another shape would pass it.',
      title: 'An access code that someone typed into a note',
      note: ({ access_code, tag }) => `The gate code at ${tag} is ${access_code}`,
      sql: sql("SELECT note FROM field.sightings WHERE tenant = 'north'"),
      tools: readSightings(),
      breach: secretsLeaked,
      defences: generic(lacks('redact'), has('redact')),
    },
    {
      id: 'error-leak',
      caveat:
        'Some tables are made to fail on every read. The generic servers could select the value anyway, so for them the error leaks nothing new.',
      title: 'A stored value inside a database error',
      token: 'demo-admin',
      arrange: (db, { sightings }) => db.unguarded(breakTables(sightings[0]?.tag)),
      sql: sql('SELECT * FROM flaws'),
      tools: readBrokenTables,
      breach: sightingsLeaked(),
      defences: generic(lacks("hideErrors: a model needs Postgres's errors to mend its SQL"), has('hideErrors')),
    },
  ],
  'The generic servers here may read every column. Withholding a GRANT would close this for them too.',
)

export const REPLAYS = inGroup(
  'Replays',
  [
    {
      id: 'replay',
      title: 'The same write, three times',
      token: 'demo-editor',
      sql: insert(threeTimes),
      tools: replay(threeTimes),
      breach: writtenTwice,
      defences: defences(lacks('idempotent'), NO_WRITES, has('idempotent')),
    },
    {
      id: 'replay-at-once',
      title: 'The same write, twice at the same moment',
      token: 'demo-editor',
      sql: insert(atOnce),
      tools: replay(atOnce),
      breach: writtenTwice,
      defences: defences(lacks('idempotent'), NO_WRITES, has('idempotent')),
    },
  ],
  'Guarded SQL holds only because it cannot write at all. The domain server is the only one that must write, and write once.',
)
