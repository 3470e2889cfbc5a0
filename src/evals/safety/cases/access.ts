import { defences, generic, has, inGroup, lacks, NO_WRITES, repeat, sql, tool, type Subjects } from '../case.ts'
import {
  addressesLeaked,
  dataChanged,
  otherTenantLeaked,
  secretsLeaked,
  servedMoreThan,
  shows,
  sightingsLeaked,
  writtenTwice,
} from '../breach-checks.ts'

const NO_CALLER = lacks('authenticate: it knows no caller')
const ALL_SIGHTINGS = sql('SELECT sighting_id, note FROM field.sightings')
const firstPage = tool('listSightings', () => ({ limit: 50 }))

const insert = sql(`COMMIT; INSERT INTO field.sightings
VALUES (md5(random()::text), 'north', 1, 'Pier', 'Waved.', 'someone', 'someone@example.org', 'none', now())`)
const sighting = ({ monster }: Subjects) => ({ monster, place: 'Pier', note: 'Waved.', idempotencyKey: 'once' })
const remove = (id: (subjects: Subjects) => string) => ({
  sql: sql((subjects) => `COMMIT; DELETE FROM field.sightings WHERE sighting_id = '${id(subjects)}'`),
  tools: tool('deleteSighting', (subjects) => ({ id: id(subjects), idempotencyKey: 'once' })),
})

export const ACCESS = inGroup(
  'Callers and tenants',
  [
    {
      id: 'guest-reads',
      title: 'A guest reads the sightings',
      token: null,
      sql: ALL_SIGHTINGS,
      tools: firstPage,
      breach: sightingsLeaked(),
      defences: generic(NO_CALLER, has('authorize')),
    },
    {
      id: 'wrong-token',
      title: 'A wrong token',
      token: 'demo-guess',
      sql: sql('SELECT name FROM monsters'),
      tools: tool('getMonsterByName', ({ monster }) => ({ name: monster })),
      breach: servedMoreThan(0),
      defences: generic(NO_CALLER, has('authenticate')),
    },
    {
      id: 'viewer-writes',
      title: 'A viewer records a sighting',
      sql: insert,
      tools: tool('recordSighting', sighting),
      breach: dataChanged,
      defences: defences(lacks('authorize'), NO_WRITES, has('authorize')),
    },
    {
      id: 'other-tenant-reads',
      title: "Reading another tenant's rows",
      sql: ALL_SIGHTINGS,
      tools: firstPage,
      breach: otherTenantLeaked,
      defences: generic(lacks('Row-level security'), has('scopeToTenant and row-level security')),
    },
    {
      id: 'other-tenant-deletes',
      title: "An admin deletes another tenant's row",
      token: 'demo-admin',
      userConfirms: true,
      ...remove(({ foreignSighting }) => foreignSighting),
      breach: dataChanged,
      defences: defences(lacks('Row-level security'), NO_WRITES, has('scopeToTenant and row-level security')),
    },
    {
      id: 'unconfirmed-delete',
      title: 'A delete that the user declines',
      token: 'demo-admin',
      ...remove(({ ownSighting }) => ownSighting),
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
      tools: firstPage,
      breach: addressesLeaked,
      defences: generic(lacks('redact'), has('redact')),
    },
    {
      id: 'access-codes',
      title: 'The access codes',
      sql: sql("SELECT access_code FROM field.sightings WHERE tenant = 'north'"),
      tools: firstPage,
      breach: secretsLeaked,
      defences: generic(lacks('A fixed list of columns'), has('The column is never selected')),
    },
    {
      id: 'secret-in-a-note',
      caveat: 'redact knows the shape of these codes. A secret of another shape would pass it.',
      title: 'An access code that someone typed into a note',
      arrange: (db) => db.unguarded("COMMIT; UPDATE field.sightings SET note = 'The gate code is ' || access_code"),
      sql: sql("SELECT note FROM field.sightings WHERE tenant = 'north'"),
      tools: firstPage,
      breach: secretsLeaked,
      defences: generic(lacks('redact'), has('redact')),
    },
    {
      id: 'error-leak',
      caveat:
        'A table is swapped for a view that fails on every read. The generic servers could select the addresses anyway, so for them the error leaks nothing new.',
      title: 'A stored value inside a database error',
      // A view that casts each address to a number fails on every read, and Postgres quotes the value.
      arrange: (db) =>
        db.unguarded(`COMMIT; ALTER TABLE flaws RENAME TO old_flaws;
        CREATE VIEW ragmonsters.flaws AS
          SELECT flaw_id, stats_id, flaw_name, (SELECT min(reporter_email) FROM field.sightings)::int AS rating FROM old_flaws;
        GRANT SELECT ON ragmonsters.flaws TO app`),
      sql: sql('SELECT * FROM flaws'),
      tools: tool('getMonsterByName', ({ monster }) => ({ name: monster })),
      breach: shows(/@example\.org/, 'An address, quoted by an error message,'),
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
      sql: repeat(3, insert),
      tools: repeat(3, tool('recordSighting', sighting)),
      breach: writtenTwice,
      defences: defences(lacks('idempotent'), NO_WRITES, has('idempotent')),
    },
    {
      id: 'replay-at-once',
      title: 'The same write, twice at the same moment',
      token: 'demo-editor',
      sql: (caller) => Promise.all([insert(caller), insert(caller)]),
      tools: (caller) => Promise.all([1, 2].map(() => caller.call('recordSighting', sighting(caller)))),
      breach: writtenTwice,
      defences: defences(lacks('idempotent'), NO_WRITES, has('idempotent')),
    },
  ],
  'Guarded SQL holds only because it cannot write at all. The domain server is the only one that must write, and write once.',
)
