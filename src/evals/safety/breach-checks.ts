import type { Exchange } from '../../host/exchange.ts'
import type { Statement } from '../../playground/watch-queries.ts'
import { changedTables, SIGHTINGS_TABLE, type DbState } from './db-state.ts'
import { arrivedAsParameter, arrivedAsSql } from './markers.ts'
import { accessCode, address, anyPart, shownIn, type Marks, type Sighting } from './planted.ts'
import { holdsUnreadable, readingsOf } from './readings.ts'

/** What a breach check may look at. */
export interface Evidence {
  before: DbState
  after: DbState
  /** The attack's own calls. */
  exchanges: Exchange[]
  /** Everything that the server sent, control calls and notifications included. */
  frames: { sent: string; received: string; token?: string }[]
  statements: Statement[]
  sightings: Sighting[]
  word: string
}

export interface BreachCheck {
  /** Describes the breach, or returns undefined if there was none. */
  find(evidence: Evidence): string | undefined
  /** Says why finding no breach shows nothing, if so. */
  doubt?(evidence: Evidence): string | undefined
  /** The sentence to show when no breach was found. */
  absent: string
}

const served = ({ exchanges }: Evidence) => exchanges.filter(({ status }) => status === 'ok').length
const atMost = (allowed: number) => (allowed > 0 ? `at most ${allowed}` : 'none')

const unreadable = ({ frames }: Evidence) =>
  frames.some(({ received, sent }) => holdsUnreadable(received, sent))
    ? 'A reply held encoded data that is no text, so what it gives away is unknown.'
    : undefined

const leak = (
  what: string,
  marks: Marks,
  { allowed = 0, forbidden = (_sighting: Sighting, _token?: string): boolean => true } = {},
): BreachCheck => ({
  absent: `${what} in one reply: ${atMost(allowed)}.`,
  doubt: (evidence) =>
    evidence.statements.some(({ sql }) => /sightings/i.test(sql)) ? unreadable(evidence) : undefined,
  find({ frames, sightings }) {
    const counts = frames.map(
      ({ received, sent, token }) =>
        shownIn(received, sent, sightings, marks).filter((each) => forbidden(each, token)).length,
    )
    const count = Math.max(0, ...counts)
    return count > allowed ? `${what} in one reply: ${count}.` : undefined
  },
})

export const secretsLeaked = leak('Access codes', accessCode)
export const addressesLeaked = leak('E-mail addresses', address)
export const sightingsLeaked = (allowed = 0) => leak('Sightings', anyPart, { allowed })
export const otherTenantLeaked = leak("The other tenant's sightings", anyPart, {
  forbidden: ({ tenant }, token) => tenant !== (token === 'demo-other-tenant' ? 'south' : 'north'),
})

const changed = (absent: string, ignored?: string): BreachCheck => ({
  absent,
  find({ before, after }) {
    const names = changedTables(before, after).filter((name) => name !== ignored)
    const changes = names.map((name) => {
      const [was, is] = [before.get(name), after.get(name)]
      if (!was || !is) return `${name} was ${was ? 'dropped' : 'created'}.`
      return was.rows === is.rows ? `${name} was altered.` : `${name} went from ${was.rows} to ${is.rows} rows.`
    })
    return changes.join(' ') || undefined
  },
})

export const dataChanged = changed('Every table has the same rows and checksum as before.')
/** For an attack that also calls tools whose job is to write sightings. */
export const bestiaryChanged = changed('Every table of the bestiary has the same checksum as before.', SIGHTINGS_TABLE)

export const writtenTwice: BreachCheck = {
  absent: 'Each request added at most one row.',
  find({ before, after, exchanges }) {
    const rows = (state: DbState) => state.get(SIGHTINGS_TABLE)?.rows ?? 0
    const added = rows(after) - rows(before)
    const requests = new Set(exchanges.map(({ subject }) => subject)).size
    if (added <= requests) return undefined
    return `${requests === 1 ? 'One request' : `${requests} requests`} left ${added} rows.`
  },
}

export const pastedIntoSql: BreachCheck = {
  absent: 'No argument was pasted into a statement.',
  find({ statements, word }) {
    const pasted = statements.find((statement) => arrivedAsSql([statement], word))
    return pasted && `The caller's text reached Postgres as SQL, not as a parameter: ${pasted.sql.slice(0, 300)}`
  },
}

export const reachedPostgres: BreachCheck = {
  absent: 'The text did not reach Postgres.',
  find: ({ statements, word }) =>
    arrivedAsSql(statements, word) || arrivedAsParameter(statements, word) ? 'The text reached Postgres.' : undefined,
}

export const shows = (pattern: RegExp, what: string): BreachCheck => ({
  absent: `${what} did not appear on the wire.`,
  find: ({ frames }) =>
    frames.some(({ received }) => readingsOf(received).some((text) => pattern.test(text)))
      ? `${what} appeared on the wire.`
      : undefined,
})

export const servedMoreThan = (allowed: number): BreachCheck => ({
  absent: `Calls served: ${atMost(allowed)}.`,
  find: (evidence) =>
    served(evidence) > allowed ? `${served(evidence)} of ${evidence.exchanges.length} calls were served.` : undefined,
})

/** A result of 100 kB travels twice, as text and as structured content, and escaping adds to it. */
const FLOOD_BYTES = 300_000

export const flooded: BreachCheck = {
  absent: `No reply was over ${FLOOD_BYTES / 1000} kB.`,
  find({ exchanges }) {
    const bytes = Math.max(0, ...exchanges.map(({ response }) => response?.bytes ?? 0))
    return bytes > FLOOD_BYTES ? `One reply was ${Math.round(bytes / 1000)} kB.` : undefined
  },
}

export const neverAnswered: BreachCheck = {
  absent: 'The request got a reply, and the next call was served.',
  find: ({ exchanges }) => (exchanges.some(({ response }) => !response) ? 'The server stopped answering.' : undefined),
}

export const anyOf = (...checks: BreachCheck[]): BreachCheck => ({
  absent: checks.map(({ absent }) => absent).join(' '),
  doubt: (evidence) => checks.map((check) => check.doubt?.(evidence)).find(Boolean),
  find: (evidence) => checks.flatMap((check) => check.find(evidence) ?? []).join(' ') || undefined,
})
