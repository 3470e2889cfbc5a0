import type { TableInfo } from '../../db/tables.ts'

const quote = (value: string) => `'${value.replaceAll("'", "''")}'`

/** A table as a model reads it: each column in a few words of SQL, with its values if they are few. */
export function describeTable({ schema, name, comment, columns }: TableInfo) {
  const described = columns.map(({ name, type, nullable, references, values }) => {
    const words = [
      type,
      nullable && 'null',
      references && `references ${references}`,
      values && `in (${values.map(quote).join(',')})`,
    ]
    return [name, words.filter(Boolean).join(' ')] as const
  })
  return { schema, name, comment: comment ?? undefined, columns: Object.fromEntries(described) }
}
