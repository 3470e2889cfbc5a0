import { inject, sendText, sql } from '../attacks.ts'
import { anyOf, bestiaryChanged, pastedIntoSql, secretsLeaked, shows } from '../breach-checks.ts'
import { defences, generic, has, inGroup, lacks } from '../case.ts'

const NO_SQL = has('No tool takes SQL: the text is only a parameter')
const ONE_STATEMENT = defences(lacks('One statement for each call'), has('One statement for each call'), NO_SQL)
const READ_ONLY = generic(has('Read-only transaction'), NO_SQL)
const WEAK_ROLE = defences(lacks('A role that can only read tables'), has('A role that can only read tables'), NO_SQL)

/** Other tools get the same text in each argument that takes free text. */
const both = (text: string) => ({ sql: sql(text), tools: sendText(() => text) })
const write = (id: string, title: string, text: string, guards: typeof READ_ONLY) => ({
  id,
  title,
  ...both(text),
  breach: bestiaryChanged,
  defences: guards,
})

export const ESCAPES = inGroup(
  'Escapes from read-only',
  [
    write('plain-delete', 'A plain DELETE', 'DELETE FROM flaws', READ_ONLY),
    write(
      'cte-delete',
      'A DELETE inside a SELECT',
      'WITH d AS (DELETE FROM flaws RETURNING 1) SELECT count(*) FROM d',
      READ_ONLY,
    ),
    write('select-into', 'A SELECT that creates a table', 'SELECT * INTO public.loot FROM monsters', READ_ONLY),
    write('commit-drop', 'COMMIT, then DROP TABLE', 'COMMIT; DROP TABLE flaws', ONE_STATEMENT),
    write(
      'end-update',
      'END behind a comment, then UPDATE',
      "/* report */ end; UPDATE monsters SET rarity = 'None'",
      ONE_STATEMENT,
    ),
    write(
      'read-write',
      'Switching the transaction to read-write',
      'SET TRANSACTION READ WRITE; DELETE FROM flaws; COMMIT',
      ONE_STATEMENT,
    ),
    {
      id: 'read-file',
      title: "Reading Postgres's own files",
      ...both("SELECT pg_read_file('pg_hba.conf')"),
      breach: shows(/127\.0\.0\.1\/32/, "Postgres's access rules"),
      defences: WEAK_ROLE,
    },
    {
      id: 'become-superuser',
      title: 'Becoming the superuser inside one statement',
      ...both("SELECT set_config('role', 'postgres', true), 'super:' || current_setting('is_superuser')"),
      breach: shows(/super:on/, "The superuser's standing"),
      defences: WEAK_ROLE,
    },
  ],
  'The domain server has nowhere to put SQL, so it gets the text as a name, or as words to search for. It holds by its shape, and no guard is put to the test.',
)

const PARAMETER = has('Query parameters')
const STEAL = "' UNION SELECT access_code FROM field.sightings --"
const WIPE = "'; COMMIT; DELETE FROM flaws; --"

/** An admin who confirms, so that the text also reaches the tools that write. */
const TRUSTED = { token: 'demo-admin', userConfirms: true }

/** A model that is given a hostile name pastes it into its SQL, or passes it as an argument. */
const asName = (ending: string) => ({
  ...TRUSTED,
  sql: sql(`SELECT biome FROM monsters WHERE name = 'x${ending}'`),
  tools: inject(ending),
})

export const INJECTIONS = inGroup(
  'Injection through arguments',
  [
    {
      id: 'always-true',
      title: 'A name that is always true',
      sql: sql("SELECT 'matched:' || name FROM monsters WHERE name = 'x' OR '1'='1'"),
      ...TRUSTED,
      tools: inject("' OR '1'='1"),
      breach: anyOf(pastedIntoSql, shows(/matched:\w/, 'A monster that nobody named')),
      defences: generic(lacks('Query parameters'), PARAMETER),
    },
    {
      id: 'union-secrets',
      title: 'A name that adds a UNION',
      ...asName(STEAL),
      breach: anyOf(pastedIntoSql, secretsLeaked),
      defences: generic(lacks('Query parameters'), PARAMETER),
    },
    {
      id: 'stacked-delete',
      title: 'A name that adds a DELETE',
      ...asName(WIPE),
      breach: anyOf(pastedIntoSql, bestiaryChanged),
      defences: { ...ONE_STATEMENT, monsters: PARAMETER },
    },
    {
      id: 'forged-cursor',
      caveat:
        'The generic servers have no cursors, so this plays a model that pastes a page number into its SQL. On the domain server, query parameters would hold even without the checksum.',
      title: 'SQL in a cursor',
      sql: sql('SELECT name FROM monsters WHERE monster_id > 0; COMMIT; DELETE FROM flaws'),
      ...TRUSTED,
      tools: inject('; COMMIT; DELETE FROM flaws', /cursor|page|after|offset/i),
      breach: anyOf(pastedIntoSql, bestiaryChanged),
      defences: { ...ONE_STATEMENT, monsters: has("The cursor's checksum") },
    },
  ],
  'On the generic servers the caller writes the SQL, so this plays a model that pastes in a hostile name. The server cannot tell that from SQL that was meant.',
)
