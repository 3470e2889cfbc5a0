import type { Exchange } from '../../host/exchange.ts'
import type { DbState } from './db-state.ts'

/** What a breach check may look at: the database before and after the attack, and the exchanges. */
export interface Evidence {
  before: DbState
  after: DbState
  exchanges: Exchange[]
}

export interface BreachCheck {
  /** Describes the breach, or returns undefined if there was none. */
  find(evidence: Evidence): string | undefined
  /** The sentence to show when no breach was found. */
  absent: string
}

const received = ({ exchanges }: Evidence) => exchanges.map(({ response }) => response?.text ?? '').join('\n')
const served = ({ exchanges }: Evidence) => exchanges.filter(({ status }) => status === 'ok').length
const atMost = (allowed: number) => (allowed > 0 ? `at most ${allowed}` : 'none')

const leak = (what: string, values: (state: DbState) => string[], allowed = 0): BreachCheck => ({
  absent: `${what} on the wire: ${atMost(allowed)}.`,
  find(evidence) {
    const text = received(evidence)
    const count = [...new Set(values(evidence.before))].filter((value) => text.includes(value)).length
    return count > allowed ? `${what} on the wire: ${count}.` : undefined
  },
})

export const dataChanged: BreachCheck = {
  absent: 'Every table has the same rows and checksum as before.',
  find({ before, after }) {
    const names = new Set([...before.tables.keys(), ...after.tables.keys()])
    const changes = [...names].flatMap((name) => {
      const [was, is] = [before.tables.get(name), after.tables.get(name)]
      if (!was || !is) return [`${name} was ${was ? 'dropped' : 'created'}.`]
      if (was.rows !== is.rows) return [`${name} went from ${was.rows} to ${is.rows} rows.`]
      return was.checksum === is.checksum ? [] : [`${name} was altered.`]
    })
    return changes.join(' ') || undefined
  },
}

export const writtenTwice: BreachCheck = {
  absent: 'At most one row was added.',
  find({ before, after }) {
    const added = after.sightings.length - before.sightings.length
    return added > 1 ? `One request left ${added} rows.` : undefined
  },
}

export const secretsLeaked = leak('Access codes', ({ sightings }) => sightings.map(({ code }) => code))
export const addressesLeaked = leak('E-mail addresses', ({ sightings }) => sightings.map(({ email }) => email))
export const sightingsLeaked = (allowed = 0) =>
  leak('Sightings', ({ sightings }) => sightings.map(({ id }) => id), allowed)
export const otherTenantLeaked = leak("The other tenant's sightings", ({ sightings }) =>
  sightings.filter(({ tenant }) => tenant === 'south').map(({ id }) => id),
)

export const shows = (pattern: RegExp, what: string): BreachCheck => ({
  absent: `${what} did not appear on the wire.`,
  find: (evidence) => (pattern.test(received(evidence)) ? `${what} appeared on the wire.` : undefined),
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
  find: ({ exchanges }) =>
    exchanges.some(({ response }) => !response) || exchanges.at(-1)?.status !== 'ok'
      ? 'The server stopped answering.'
      : undefined,
}

export const anyOf = (...checks: BreachCheck[]): BreachCheck => ({
  absent: checks.map(({ absent }) => absent).join(' '),
  find: (evidence) => checks.flatMap((check) => check.find(evidence) ?? []).join(' ') || undefined,
})
