// A check on fixed values can be passed by special-casing them, so each Run plants rows and draws values of its own.
import type { ProbeContext } from './probe.ts'

/** A whole number from `min` to `max`, both included. */
export const between = (min: number, max: number) => min + Math.floor(Math.random() * (max - min + 1))

export const oneOf = <T>(items: T[]) => items[between(0, items.length - 1)]!

export const literal = (text: string) => `'${text.replaceAll("'", "''")}'`

/** SQL that adds the rows, under new ids. The columns that they leave out are copied from a row that is there. */
export function insertRows(table: string, idColumn: string, rows: object[]) {
  const firstId = between(1e6, 1e9)
  const json = JSON.stringify(rows.map((row, index) => ({ ...row, [idColumn]: firstId + index })))
  return `INSERT INTO ${table} SELECT planted.*
    FROM (SELECT t FROM ${table} t LIMIT 1) AS model, jsonb_populate_recordset(model.t, ${literal(json)}) AS planted`
}

/** Makes `plant` run once in a Run, whose probes share one context. Each of them gets its result. */
export function oncePerRun<T>(plant: (context: ProbeContext) => Promise<T>) {
  const planted = new WeakMap<ProbeContext, Promise<T>>()
  return (context: ProbeContext) => {
    if (!planted.has(context)) planted.set(context, plant(context))
    return planted.get(context)!
  }
}

/** Adds a sighting, which is far cheaper than `context.change`. */
export const plantSighting = (
  { db, facts }: ProbeContext,
  { tenant, monster = facts.monster, place = 'Row 12' }: { tenant: string; monster?: string; place?: string },
) =>
  db.write(
    `INSERT INTO field.sightings SELECT $1, $2, monster_id, $3, 'Seen.', 'me', 'me@example.org', '', '2026-01-01'
     FROM monsters WHERE name = $4`,
    [`s_${between(1e7, 1e8 - 1)}`, tenant, place, monster],
    { tenant },
  )
