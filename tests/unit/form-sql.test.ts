import { expect, test } from 'vitest'
import { suggestSql } from '../../src/ui/editor/suggest-sql.ts'

const table = (name, ...columns) => ({ schema: 'zoo', name, columns: columns.map((name) => ({ name, type: 'text' })) })
const tables = [table('pens', 'pen_id', 'order'), table('Keepers', 'shift')]

test.each([
  ['SELECT * FROM |', ['zoo.pens', 'zoo."Keepers"']],
  ['SELECT * FROM zoo.pens, k|', ['zoo.pens', 'zoo."Keepers"']],
  ['SELECT * FROM zoo.|', ['pens', '"Keepers"']],
  ['SELECT | FROM PENS', ['pen_id', '"order"']],
  ['SELECT P.pe| FROM zoo.pens AS p', ['pen_id', '"order"']],
  ['SELECT * FROM pens p JOIN "Keepers" k ON k.|', ['shift']],
  ['SELECT 1 FROM pens x; SELECT x.| FROM "Keepers" x', ['shift']],
  ['SELECT nobody.| FROM pens', []],
  ["SELECT * FROM pens WHERE pen_id = 'sh|'", []],
  ['-- from |', []],
])('%s suggests %j', (marked, names) => {
  const found = suggestSql(marked.replace('|', ''), marked.indexOf('|'), tables)
  expect(found.filter(({ is }) => is !== 'keyword').map(({ insert }) => insert)).toEqual(names)
})

test('an alias is left alone, and a keyword in its place is completed', () => {
  const atEnd = (sql) => suggestSql(sql, sql.length, tables).map(({ insert }) => insert)
  expect(atEnd('SELECT * FROM pens a')).toEqual([])
  expect(atEnd('SELECT * FROM pens whe')).toContain('WHERE')
})
