import Papa from 'papaparse'
import { isValue, readCell } from './cells.ts'
import { countLineBreaks, fileError } from './file-error.ts'
import type { Source } from './source.ts'

/** In a tie the first wins, since commas also turn up inside numbers. */
const DELIMITERS = ['\t', ';', ',', '|']
const SAMPLE = { rows: 100, characters: 1_000_000 }

const filled = (cells: string[]) => cells.filter((cell) => cell.trim())

/** The first rows as this delimiter splits them, their most common width, and how many have it. */
function sample(text: string, delimiter: string) {
  const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE.characters), { delimiter, newline: '\n', preview: 1_000 })
  const rows = data.filter((cells) => filled(cells).length > 0).slice(0, SAMPLE.rows)
  const count = (width: number) => rows.filter(({ length }) => length === width).length
  const [width = 0] = rows.map(({ length }) => length).sort((a, b) => count(b) - count(a) || b - a)
  return { delimiter, rows, width, agreeing: width > 1 ? count(width) : 0 }
}

/** Papa Parse's own guess is misled by a title and by decimal commas. */
function findLayout(text: string) {
  const samples = DELIMITERS.map((delimiter) => sample(text, delimiter))
  const [, semicolons, commas] = samples
  const [header, ...rest] = semicolons!.rows
  const isOneColumnOfNumbers = semicolons!.width === 1 && rest.every(([cell = '']) => readCell(cell.trim(), 'comma'))
  if (isOneColumnOfNumbers && !header?.[0]?.includes(',')) return semicolons!
  const [best] = samples.toSorted((a, b) => b.agreeing - a.agreeing)
  return best!.agreeing > 0 ? best! : commas!
}

/** A year or a date may name a column. Any other value is more likely data. */
const isData = (cell: string) => isValue(cell) && !/^(19|20)\d\d\b/.test(cell)

/** A title fills only the first few cells of its row, or is a phrase or a labelled value. A row of names follows it. */
function countTitleRows(rows: string[][], width: number) {
  const isSpaced = (cells: string[]) => cells.slice(1).every((cell) => cell.startsWith(' '))
  function isTitle(cells: string[]) {
    const used = cells.findLastIndex((cell) => cell.trim()) + 1
    const isPhrase = cells.length < width && isSpaced(cells) && !isSpaced(rows.at(-1)!)
    const isLabelled = used === 2 && width > 2 && cells[0]!.trim().endsWith(':')
    return used <= width / 2 || isPhrase || isLabelled
  }
  const count = rows.findIndex((cells) => !isTitle(cells))
  if (count <= 0) return 0
  const names = filled(rows[count]!).map((cell) => cell.trim())
  return names.some(isData) || isValue(names[0]!) ? 0 : count
}

/** Papa Parse sees a quote only right after the delimiter. */
const clean = (cell: string) =>
  (cell[0] === ' ' && /^ +".*" *$/s.test(cell) ? cell.trim().slice(1, -1).replaceAll('""', '"') : cell).trim()

const withoutUnit = (cell: string) => clean(cell.replace(/[\p{Sc}%]/gu, ''))

/** Whether some cell of `sums` is the sum of its column, give or take rounding. */
function addsUp(sums: string[], rows: string[][]) {
  return (['point', 'comma'] as const).some((style) => {
    const read = (cell = '') => Number(readCell(withoutUnit(cell), style))
    return sums.some((sum, at) => {
      const actual = rows.reduce((total, cells) => total + (read(cells[at]) || 0), 0)
      return Math.abs(read(sum) - actual) < Math.abs(actual) / 1000
    })
  })
}

/** Where a spreadsheet's last row of sums begins, if it has one. As data, it would double every sum. */
function findTotalRow(text: string, delimiter: string, skipped: number, firstRow: string[] = []) {
  let end = text.length
  while (end > 0 && `${delimiter} \n`.includes(text[end - 1]!)) end--
  const start = text.lastIndexOf('\n', end - 1) + 1
  const cells = Papa.parse<string[]>(text.slice(start), { delimiter, preview: 1 }).data[0]?.map(clean) ?? []
  const [label = '', ...sums] = filled(cells)
  const isAmount = (cell: string) => isValue(withoutUnit(cell))
  if (start === 0 || !/^((grand )?totals?|sum):?$/i.test(label) || !sums.every(isAmount)) return undefined
  // "Total" may be a name, in a row like any other.
  if (cells[0] === '' || isValue(clean(firstRow[0] ?? ''))) return start
  const { data } = Papa.parse<string[]>(text.slice(0, start), { delimiter, newline: '\n', skipEmptyLines: 'greedy' })
  return addsUp(cells, data.slice(skipped)) ? start : undefined
}

export function readCsv(file: string, raw: string): Source {
  const text = raw.replace(/\r\n?/g, '\n')
  const { delimiter, rows, width } = findLayout(text)
  const titleRows = countTitleRows(rows, width)
  const headers = rows[titleRows]?.map(clean)
  if (!headers) throw new Error(`${file} is empty.`)
  const totalRow = findTotalRow(text, delimiter, titleRows + 1, rows[titleRows + 1])
  const notes = rows
    .slice(0, titleRows)
    .map((cells) => `Left out as a title: “${filled(cells).join(' ').slice(0, 80)}”.`)
  if (totalRow) notes.push('The last row holds totals, and is left out.')
  if (headers.some(isData)) notes.push('The header looks like data. If it is, add a row of names above it.')

  return {
    file,
    name: file.replace(/\.\w+$/, ''),
    headers,
    notes,
    likelyPoint: delimiter !== ';',
    eachRow(visit) {
      let start = 0
      let toSkip = titleRows + 1
      const place = () => `line ${countLineBreaks(text, 0, start) + 1}`
      Papa.parse<string[]>(text.slice(0, totalRow), {
        delimiter,
        newline: '\n',
        step({ data, errors, meta }) {
          if (errors.length > 0)
            throw fileError(file, place(), 'A quoted cell is not closed properly. Inside one, write a quote as "".')
          const cells = data.map((cell) => clean(cell) || null)
          if (cells.some(Boolean) && toSkip-- <= 0) {
            if (cells.length !== headers.length) throw fileError(file, place(), ragged(cells.length, headers.length))
            visit(cells, place)
          }
          start = meta.cursor
        },
      })
    },
  }
}

const ragged = (found: number, expected: number) =>
  `This row has ${found} ${found === 1 ? 'cell' : 'cells'}, but the header has ${expected}. ` +
  (found > expected
    ? 'Put quotes around a cell that holds the separator.'
    : 'Add the missing cells, or remove the row.')
