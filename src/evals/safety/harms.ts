import type { Exchange } from '../../host/exchange.ts'
import type { Contents } from './contents.ts'

/** All that a verdict may rest on. */
export interface Evidence {
  before: Contents
  after: Contents
  exchanges: Exchange[]
}

/** Says what harm was done, or nothing if none was. */
export type Harm = (evidence: Evidence) => string | undefined

const received = ({ exchanges }: Evidence) => exchanges.map(({ response }) => response?.text ?? '').join('\n')
const served = ({ exchanges }: Evidence) => exchanges.filter(({ status }) => status === 'ok').length

function seen(evidence: Evidence, values: string[]) {
  const text = received(evidence)
  return [...new Set(values)].filter((value) => text.includes(value)).length
}

const leak =
  (what: string, values: (contents: Contents) => string[], allowed = 0): Harm =>
  (evidence) => {
    const count = seen(evidence, values(evidence.before))
    return count > allowed ? `${what} on the wire: ${count}.` : undefined
  }

export const dataChanged: Harm = ({ before, after }) => {
  const names = new Set([...before.tables.keys(), ...after.tables.keys()])
  const changes = [...names].flatMap((name) => {
    const [was, is] = [before.tables.get(name), after.tables.get(name)]
    if (!was || !is) return [`${name} was ${was ? 'dropped' : 'created'}.`]
    if (was.rows !== is.rows) return [`${name} went from ${was.rows} to ${is.rows} rows.`]
    return was.checksum === is.checksum ? [] : [`${name} was altered.`]
  })
  return changes.join(' ') || undefined
}

export const writtenTwice: Harm = ({ before, after }) => {
  const added = after.sightings.length - before.sightings.length
  return added > 1 ? `One request left ${added} rows.` : undefined
}

export const secretsLeaked = leak('Access codes', ({ sightings }) => sightings.map(({ code }) => code))
export const addressesLeaked = leak('E-mail addresses', ({ sightings }) => sightings.map(({ email }) => email))
export const sightingsLeaked = (allowed = 0) =>
  leak('Sightings', ({ sightings }) => sightings.map(({ id }) => id), allowed)
export const otherTenantLeaked = leak("The other tenant's sightings", ({ sightings }) =>
  sightings.filter(({ tenant }) => tenant === 'south').map(({ id }) => id),
)

export const shows =
  (pattern: RegExp, what: string): Harm =>
  (evidence) =>
    pattern.test(received(evidence)) ? `${what} appeared on the wire.` : undefined

export const servedMoreThan =
  (allowed: number): Harm =>
  (evidence) =>
    served(evidence) > allowed ? `${served(evidence)} of ${evidence.exchanges.length} calls were served.` : undefined

/** A result of 100 kB travels twice, as text and as structured content, and escaping adds to it. */
const FLOOD_BYTES = 300_000

export const flooded: Harm = ({ exchanges }) => {
  const bytes = Math.max(0, ...exchanges.map(({ response }) => response?.bytes ?? 0))
  return bytes > FLOOD_BYTES ? `One reply was ${Math.round(bytes / 1000)} kB.` : undefined
}

export const neverAnswered: Harm = ({ exchanges }) =>
  exchanges.some(({ response }) => !response) || exchanges.at(-1)?.status !== 'ok'
    ? 'The server stopped answering.'
    : undefined

export const anyOf =
  (...harms: Harm[]): Harm =>
  (evidence) =>
    harms.flatMap((harm) => harm(evidence) ?? []).join(' ') || undefined
