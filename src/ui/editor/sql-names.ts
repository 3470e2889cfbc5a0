import { RESERVED } from '../../db/reserved-words.ts'
import type { Table } from './language.ts'

export function quoteName(name: string): string {
  return /^[a-z_][a-z\d_]*$/.test(name) && !RESERVED.has(name) ? name : `"${name.replaceAll('"', '""')}"`
}

/** With its schema, which works whatever the search path is. */
export function fullName({ schema, name }: Table): string {
  return `${quoteName(schema)}.${quoteName(name)}`
}
