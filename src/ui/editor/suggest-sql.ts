import { RESERVED } from '../../db/reserved-words.ts'
import type { Table } from './language.ts'
import { fullName, quoteName } from './sql-names.ts'

interface Suggestion {
  is: 'column' | 'table' | 'keyword'
  name: string
  insert: string
  detail?: string
}

const KEYWORDS =
  `SELECT,FROM,WHERE,JOIN,LEFT JOIN,ON,USING,GROUP BY,HAVING,ORDER BY,LIMIT,OFFSET,AS,AND,OR,NOT,IN,IS,NULL,
LIKE,ILIKE,BETWEEN,DISTINCT,ASC,DESC,WITH,UNION,CASE,WHEN,THEN,ELSE,END,EXISTS`.split(/,\s*/)

/** Strings and comments, then quoted names, words and single signs. An unfinished one runs to the end. */
const TOKEN = /('[^']*'?|--.*|\/\*[^]*?(?:\*\/|$))|(?:"[^"]*"?)+|[\p{L}\d_$]+|\S/gu

/** What could come at `offset`, best first. It reads tokens, as text being typed seldom parses. */
export function suggestSql(sql: string, offset: number, tables: Table[]): Suggestion[] {
  const upToCaret = [...sql.slice(0, offset).matchAll(TOKEN)]
  const last = upToCaret.at(-1)
  const touching = last && last.index + last[0].length === offset
  if (touching && (last[1] || last[0].startsWith('"'))) return []
  const begun = touching && isName(last[0], new Set()) ? last[0] : ''
  if (begun) upToCaret.pop()

  const before = wordsOf(upToCaret)
  const after = wordsOf([...sql.slice(offset).matchAll(TOKEN)])
  const statement = [...before.slice(before.lastIndexOf(';') + 1), ...after.slice(0, [...after, ';'].indexOf(';'))]
  const inScope = tablesNamedIn(statement, tables)

  if (before.at(-1) === '.') {
    const owner = unquote(before.at(-2) ?? '')
    const inSchema = tables.filter(({ schema }) => schema === owner)
    const table = inScope.get(owner) ?? tables.find(({ name }) => name === owner)
    if (table && !expectsTable(before.slice(0, -2))) return columnsOf([table])
    return inSchema.map((one) => tableSuggestion(one, quoteName(one.name)))
  }
  const allTables = tables.map((table) => tableSuggestion(table, fullName(table)))
  if (expectsTable(before)) return allTables
  // After AS, or short and after a table, a word is an alias, which Enter would replace with a suggestion.
  if (before.at(-1) === 'as' || (clauseOf(before) === 'from' && /^..?$/.test(begun))) return []
  const keywords = KEYWORDS.map((name): Suggestion => ({ is: 'keyword', name, insert: name }))
  if (before.length === 0 || clauseOf(before) === 'from') return keywords
  return [...columnsOf(inScope.size > 0 ? [...inScope.values()] : tables), ...keywords]
}

const wordsOf = (tokens: RegExpExecArray[]) =>
  tokens.filter(([, ignored]) => !ignored).map(([word]) => (word.startsWith('"') ? word : word.toLowerCase()))

const unquote = (word: string) => word.replace(/^"|"$/g, '').replaceAll('""', '"')

const isName = (word: string, reserved = RESERVED) => /^["\p{L}_]/u.test(word) && !reserved.has(word)

function clauseOf(before: string[]) {
  const word = before.findLast((one) => /^(select|from|join|on|using|where|by|having|limit|set|;)$/.test(one))
  return word === 'join' ? 'from' : word
}

function expectsTable(before: string[]): boolean {
  const last = before.at(-1) ?? ''
  return /^(from|join|table|update|into)$/.test(last) || (last === ',' && clauseOf(before) === 'from')
}

/** The statement's tables, by name and by alias. */
function tablesNamedIn(words: string[], tables: Table[]): Map<string, Table> {
  const named = new Map<string, Table>()
  words.forEach((word, at) => {
    const schema = words[at - 1] === '.' ? unquote(words[at - 2] ?? '') : undefined
    const table = tables.find((one) => one.name === unquote(word) && one.schema === (schema ?? one.schema))
    if (!table || words[at + 1] === '.') return
    const alias = words[at + (words[at + 1] === 'as' ? 2 : 1)] ?? ''
    named.set(isName(alias) ? unquote(alias) : table.name, table)
  })
  return named
}

function columnsOf(tables: Table[]): Suggestion[] {
  const columns = new Map(tables.flatMap(({ columns }) => columns.map(({ name, type }) => [name, type] as const)))
  return [...columns].map(([name, type]) => ({ is: 'column', name, insert: quoteName(name), detail: type }))
}

function tableSuggestion({ name, schema }: Table, insert: string): Suggestion {
  return { is: 'table', name, insert, detail: schema }
}
