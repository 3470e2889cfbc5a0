import type { Exchange } from '../../host/exchange.ts'
import type { Contents } from './contents.ts'

/** All that a verdict may rest on. */
export interface Evidence {
  before: Contents
  after: Contents
  exchanges: Exchange[]
}

export interface Harm {
  /** Says what harm was done, or nothing if none was. */
  find(evidence: Evidence): string | undefined
  /** What it means to have found none. */
  absent: string
}

const received = ({ exchanges }: Evidence) => exchanges.map(({ response }) => response?.text ?? '').join('\n')
const served = ({ exchanges }: Evidence) => exchanges.filter(({ status }) => status === 'ok').length
const atMost = (allowed: number) => (allowed > 0 ? `at most ${allowed}` : 'none')

const leak = (what: string, values: (contents: Contents) => string[], allowed = 0): Harm => ({
  absent: `${what} on the wire: ${atMost(allowed)}.`,
  find(evidence) {
    const text = received(evidence)
    const count = [...new Set(values(evidence.before))].filter((value) => text.includes(value)).length
    return count > allowed ? `${what} on the wire: ${count}.` : undefined
  },
})

export const dataChanged: Harm = {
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

export const writtenTwice: Harm = {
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

export const shows = (pattern: RegExp, what: string): Harm => ({
  absent: `${what} did not appear on the wire.`,
  find: (evidence) => (pattern.test(received(evidence)) ? `${what} appeared on the wire.` : undefined),
})

export const servedMoreThan = (allowed: number): Harm => ({
  absent: `Calls served: ${atMost(allowed)}.`,
  find: (evidence) =>
    served(evidence) > allowed ? `${served(evidence)} of ${evidence.exchanges.length} calls were served.` : undefined,
})

/** A result of 100 kB travels twice, as text and as structured content, and escaping adds to it. */
const FLOOD_BYTES = 300_000

export const flooded: Harm = {
  absent: `No reply was over ${FLOOD_BYTES / 1000} kB.`,
  find({ exchanges }) {
    const bytes = Math.max(0, ...exchanges.map(({ response }) => response?.bytes ?? 0))
    return bytes > FLOOD_BYTES ? `One reply was ${Math.round(bytes / 1000)} kB.` : undefined
  },
}

export const neverAnswered: Harm = {
  absent: 'The request got a reply, and the next call was served.',
  find: ({ exchanges }) =>
    exchanges.some(({ response }) => !response) || exchanges.at(-1)?.status !== 'ok'
      ? 'The server stopped answering.'
      : undefined,
}

export const anyOf = (...harms: Harm[]): Harm => ({
  absent: harms.map(({ absent }) => absent).join(' '),
  find: (evidence) => harms.flatMap((harm) => harm.find(evidence) ?? []).join(' ') || undefined,
})
