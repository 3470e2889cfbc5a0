import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import Papa from 'papaparse'
import { describe, expect, test } from 'vitest'
import { review } from '../../src/evals/review/review.ts'
import { settle } from '../../src/tables/choice.ts'
import { draftServer } from '../../src/tables/draft.ts'
import { readFiles } from '../../src/tables/read-files.ts'
import { launchHere } from './learner.ts'
import { startPlayground } from './playground.ts'

const { playground, catalog, db, connect, rows } = await startPlayground()

const read = (files: Record<string, string | Buffer>, options = {}) =>
  readFiles(
    Object.entries(files).map(([name, content]) => new File([content], name)),
    (statements) => db.runDump(statements, options),
    catalog.tables.map(({ name }) => name),
  )

async function load(files) {
  const { previews, convert } = await read(files)
  const tables = previews.map((_, at) => convert(at))
  await db.setUserTables(tables)
  return tables
}

async function converted(text, choices?) {
  const { columns, csv } = (await read({ 'a.csv': text })).convert(0, choices)
  return { types: columns.map(({ type }) => type).join(), csv: await csv.text() }
}

const ORDERS = `Order ID,zip,total,placed,status,note
9007199254740993,01234,1234.50,2024-01-31,open,"two
lines"
2,75001,3.25,2024-02-01,paid,
10,75002,4,2024-02-02,open,"a, ""b"""
`

describe('a CSV file', () => {
  test.each(
    Object.entries({
      'a BOM, CRLF and blank rows': `\uFEFF\r\n${ORDERS.replace('\n2,', '\n,,,,,\n\n2,').replaceAll('\n', '\r\n')}`,
      'a title': `Orders, as of May\n\n${ORDERS}`,
      'a row of totals': `${ORDERS}Total,,1241.75,,,\n`,
      'totals that are labelled further along, above empty rows': `${ORDERS},Total,$1241.75,,,\n,,,,,\n`,
      'a title with many commas': `Orders, north, south, and west\n${ORDERS}`,
      'a title that is padded': `Orders,,,,,\n${ORDERS}`,
      'semicolons, decimal commas and the day first': `Orders\nOrder ID;zip;total;placed;status;note
9007199254740993;01234;1.234,50;31.01.2024;open;"two\nlines"\n2; 75001 ;3,25;01.02.2024;paid;\n10;75002;4;2.2.2024;open;"a, ""b"""`,
      tabs: Papa.unparse(Papa.parse(ORDERS).data, { delimiter: '\t' }),
    }),
  )('with %s gives the clean result', async (_, text) => {
    expect(await converted(text)).toEqual({
      types: 'bigint,text,numeric,date,text,text',
      csv: ORDERS.replace('Order ID', 'order_id'),
    })
  })

  test('loses a last row called Total only if it adds up', async () => {
    const csv = 'brand,_2024\nShell,1\nBP,2\n'
    expect((await converted('brand,2024\nShell,1\nBP,2\nTotal,3')).csv).toBe(csv)
    expect((await converted(`${csv}Total,7`)).csv).toBe(`${csv}Total,7\n`)
    const wide = 'brand,land,sales\nShell,NL,1\nBP,UK,2\n'
    expect((await converted(`${wide}Total,,$3`)).csv).toBe(wide)
    expect((await converted(`${wide}Total,,7`)).csv).toBe(`${wide}Total,,7\n`)
  })

  test('has its header below a labelled value, and says if the header looks like data', async () => {
    expect((await converted('Sales,,\nPrinted:,2024-01-02,\na,b,c\nx,y,1')).csv).toBe('a,b,c\nx,y,1\n')
    const { previews } = await read({ 'a.csv': '1,Ann\n2,Bob', 'b.csv': 'name,2024\nAnn,1' })
    expect(previews.map(({ notes }) => notes)).toEqual([[expect.stringContaining('looks like data')], []])
  })

  test('reads small numbers as Python writes them', async () => {
    expect((await converted('p,lot\n0.5,1e5\n1e-05,2e3')).types).toBe('numeric,text')
  })

  test('gets names that need no quotes', async () => {
    const tables = await load({
      'Order.csv': 'user,Größe (cm),,2024,a b,A-B,a_b_2,xmin,customerID,Имя,\n1,2,3,4,5,6,7,8,9,10,',
      'order.tsv': 'a\n1',
      'categories.csv': 'a\n1',
    })
    expect(tables.map(({ name }) => name)).toEqual(['order_', 'order_2', 'my_categories'])
    const names = 'user_,grosse_cm,column_3,_2024,a_b,a_b_3,a_b_2,xmin_,customer_id,имя'
    expect(tables[0].columns.map(({ name }) => name).join()).toBe(names)
    expect((await rows(`SELECT ${names} FROM order_`)).join()).toBe('1,2,3,4,5,6,7,8,9,10')
  })

  test.each([
    ['a,b\n01/02/2024,x', 'mdy', '2024-01-02'],
    ['a,b\n"1,234",x', 'comma', '1.234'],
    ['a;b\n1.234;x', 'comma', '1234'],
  ])('%j is ambiguous until it is read as %s', async (text, style, value) => {
    const { previews } = await read({ 'a.csv': text })
    expect(settle(previews[0].columns[0]).undecided).toMatchObject({ place: 'line 2' })
    expect((await converted(text, [{ style }])).csv).toBe(`a,b\n${value},x\n`)
  })

  test.each([
    ['a,b\n"x\ny",1\n\n1,2,3\n4,5', 'a.csv, line 5: This row has 3 cells, but the header has 2.'],
    ['a,b\n1,2,3\n4,5,6', 'a.csv, line 2: This row has 3 cells'],
    ['a,b\n1,2\n3,"4\n5,6', 'a.csv, line 3: A quoted cell is not closed'],
    [Buffer.from('a\nb\ncafé', 'latin1'), 'a.csv, line 3: This is not UTF-8'],
    [Buffer.from('a,b', 'utf16le'), 'a.csv, line 1: This is not UTF-8'],
    ['\n', 'a.csv is empty.'],
  ])('%j is refused', (text, message) => expect(converted(text)).rejects.toThrow(message))

  test('is refused unread past the size limit, and so is a type that does not fit', async () => {
    await expect(readFiles([{ name: 'a.csv', size: 101e6 }])).rejects.toThrow('the limit is 100 MB')
    await expect(converted('a\n1\n007', [{ type: 'integer' }])).rejects.toThrow('line 3: "007" in a would lose its')
    await expect(converted('a\n1\n1.5', [{ type: 'integer' }])).rejects.toThrow('line 3: "1.5" in a does not fit')
  })

  test('leaves ids that look like grouped numbers alone', async () => {
    const csv = 'phone,mobile,host,n\n612 345 678,612 345 678,192.168.100.200,'
    expect(await converted(`${csv}1 200`)).toEqual({ types: 'text,text,text,integer', csv: `${csv}1200\n` })
  })

  test('keeps any text as it is', async () => {
    const piece = fc.constantFrom('a', 'é', '"', ',', ';', '\t', '\n', '\\', '\\.', "'", ' ', '😀')
    const cells = fc
      .sample(fc.array(piece, { maxLength: 6 }), { seed: 1, numRuns: 300 })
      .map((it) => `<${it.join('')}>`)
    await load({ 'texts.csv': Papa.unparse([['id', 'body'], ...cells.map((cell, id) => [id, cell])]) })
    expect((await rows('SELECT body FROM texts ORDER BY id')).flat()).toEqual(cells)
  })
})

describe('a dump', () => {
  test('from pg_dump gives its tables, types, keys and exact values', async () => {
    const tables = await load({ 'shop.sql': readFileSync(new URL('../fixtures/tables/pg-dump.sql', import.meta.url)) })
    expect(tables.map(({ name, key, rows }) => `${name} ${key.join('+')} ${rows}`)).toEqual([
      'my_categories id 2',
      'empty a 0',
      'ev d+n 1',
      'order_ id 3',
    ])
    expect(tables[3].columns[1]).toMatchObject({ name: 'category_id', references: 'my_categories.id' })
    expect(await rows('SELECT total, c, note, tags[2], b FROM order_ ORDER BY id')).toEqual([
      ['1.50', '9007199254740993', 'a;\tb\r\n\\.\n\' "x"', 'b c', '\\x00ff'],
      [null, '1', '', null, null],
      ['2.00', '1', null, null, null],
    ])
  })

  test('changes nothing else, names the line of an error, and is ended if it hangs', async () => {
    const state = () => rows("SELECT count(*), has_table_privilege('reader', 'flaws', 'DELETE') FROM flaws")
    const before = await state()
    const sql =
      'CREATE TABLE t (a int);\nRESET ROLE; GRANT ALL ON flaws TO reader; DROP TABLE flaws;\nCOPY t FROM stdin;\n1\nx\n\\.'
    await expect(read({ 'a.sql': sql })).rejects.toThrow('a.sql, line 5: invalid input syntax')
    const inserts = 'CREATE TABLE t (a int UNIQUE);' + [1, 2, 1].map((a) => `\nINSERT INTO t VALUES (${a});`).join('')
    await expect(read({ 'a.sql': inserts })).rejects.toThrow('a.sql, line 4: duplicate key')
    await expect(read({ 'a.sql': 'SELECT pg_sleep(60)' }, { statementMs: 200 })).rejects.toThrow('was ended')
    expect(await state()).toEqual(before)
  })
})

test('tables are listed, outlast a reset and a naive write, are absent under a lease, and can be removed', async () => {
  const [orders] = await load({ 'orders.csv': ORDERS })
  const listed = async (connection) => (await connection.list()).resources.map(({ name }) => name)
  const sql = await connect({ server: 'sql' })
  expect(await listed(sql)).toContain('public.orders')

  const broken = { ...orders, name: 'broken', csv: new Blob(['a\nx']) }
  await expect(db.setUserTables([{ ...orders, name: 'fine' }, broken])).rejects.toThrow('could not be loaded')
  await expect(rows('TABLE fine')).rejects.toThrow('does not exist')

  await playground.withLease(async (lab) => {
    expect(await listed(await connect({ server: 'sql' }, {}, lab.deploy()))).not.toContain('public.orders')
    await lab.db.reset()
    await expect(lab.db.unguarded('TABLE orders')).rejects.toThrow('does not exist')
  })
  await db.unguarded('COMMIT; DELETE FROM orders WHERE order_id = 2')
  await playground.withLease(async () => {})
  expect(await rows('SELECT count(*) FROM orders')).toEqual([['2']])
  await playground.reset()
  expect(await rows('SELECT count(*) FROM orders')).toEqual([['3']])

  await db.setUserTables([])
  expect(await listed(sql)).not.toContain('public.orders')
  await expect(rows('TABLE orders')).rejects.toThrow('does not exist')
})

test('a draft runs, passes the review, and keeps cells as text', async () => {
  const odd = "`${fail()}`'\\*/"
  const tables = await load({
    'orders.csv': ORDERS,
    'refunds.csv': `kind,cursor,customer_no,note\n${odd},a,007,ask Ann\n${odd},a,007,\nb,c,008,`,
    'customers.csv': 'code,name\n007,Ann\n008,Bo',
  })
  const mine = await connect({ server: 'mine', launch: launchHere(draftServer(tables)) })
  expect(review(await mine.list()).findings).toEqual([])

  expect(await mine.call('getOrderByOrderId', { order_id: '9007199254740993' })).toMatchObject({
    order_id: '9007199254740993',
    total: '1234.50',
    placed: '2024-01-31',
  })
  expect((await mine.call('getCustomerByCode', { code: '7' })).text).toContain('Call listCustomers')
  const lists = (await mine.list()).tools.filter(({ name }) => name.startsWith('list'))
  expect(lists.map(({ _meta }) => _meta?.['mcp-playground/examples'])).toMatchObject(
    lists.map(() => [{ arguments: {} }]),
  )
  const first = await mine.call('listOrders', { limit: 2 })
  const last = await mine.call('listOrders', { limit: 2, cursor: first.nextCursor })
  expect([...first.rows, ...last.rows].map((row) => row.order_id)).toEqual(['2', '10', '9007199254740993'])
  expect(last.nextCursor).toBeUndefined()
  expect((await mine.call('listRefunds', { kind: odd })).rows).toHaveLength(2)
  expect((await mine.call('listRefunds', { customer_no: '009' })).rows).toEqual([])
  expect(draftServer(tables)).not.toContain('ask Ann')
})
