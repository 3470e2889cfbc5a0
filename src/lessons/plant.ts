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
