export interface MonsterFile {
  title: string
  /** The list items under a heading, without their bullets. */
  items(heading: string): string[]
  /** The paragraphs under a heading. */
  prose(heading: string): string
  /** Every value given as `- **Label**: value`. */
  values(label: string): string[]
  /** The one value given as `- **Label**: value`. */
  field(label: string): string
  fail(field: string, problem: string): never
}

const BULLET = /^(?:[-*+•–—]|\d+[.)]) /
const HEADING = /^(#{1,6}) ?(.+?)[ :#]*$/
const RULE = /^(?:[-*_] ?){3,}$/

export const withoutBold = (text: string) => text.replace(/\*\*|__/g, '').trim()

/** Normalises a name for comparison, ignoring case and spaces. */
export const nameKey = (text: string) => text.toLowerCase().replace(/\s/g, '')

const headingKey = (text: string) => nameKey(text).replace('&', 'and').replace('behaviour', 'behavior')

/** Splits one Markdown file into headings and labelled values. `parse.ts` interprets them. */
export function readMonsterFile(markdown: string, fileName: string): MonsterFile {
  function fail(field: string, problem: string): never {
    throw new Error(`${fileName}: ${field}: ${problem}`)
  }
  if (/[\0\uFFFD]/.test(markdown)) fail('Encoding', 'this is not UTF-8 text. Save the file as UTF-8.')

  const titles: string[] = []
  const sections = new Map<string, string[]>()
  let current: string[] = []
  for (const line of tidyLines(markdown)) {
    const [, level, heading] = HEADING.exec(line) ?? []
    if (heading === undefined) {
      current.push(line)
      continue
    }
    if (level === '#') titles.push(withoutBold(heading))
    const key = headingKey(withoutBold(heading))
    current = sections.get(key) ?? []
    sections.set(key, current)
  }
  if (titles.length > 1) fail('Name', `found ${titles.length} "# Name" headings. Give each monster its own file.`)
  const title = titles[0] || fail('Name', 'missing. Start the file with "# Name".')
  const items = [...sections.values()].flatMap(listItems)

  function linesUnder(heading: string): string[] {
    const lines = sections.get(headingKey(heading)) ?? []
    return lines.some(Boolean) ? lines : fail(heading, `missing. Add a "${heading}" heading with text under it.`)
  }

  function values(label: string): string[] {
    const found = items.flatMap((item) => {
      const [name = '', ...rest] = withoutBold(item).split(':')
      const value = rest.join(':').trim()
      return nameKey(name) === nameKey(label) && value ? [value] : []
    })
    return found.length > 0 ? [...new Set(found)] : fail(label, `missing. Add a line "- **${label}**: ...".`)
  }

  function field(label: string): string {
    const [value = '', other] = values(label)
    return other === undefined ? value : fail(label, `given twice, as "${value}" and "${other}". Keep one.`)
  }

  function prose(heading: string): string {
    const text = linesUnder(heading).join('\n').trim()
    return text.replace(/\n+/g, (breaks) => (breaks.length > 1 ? '\n\n' : ' '))
  }

  return { title, items: (heading) => listItems(linesUnder(heading)), prose, values, field, fail }
}

function tidyLines(markdown: string): string[] {
  return markdown
    .normalize()
    .replace(/<!--[^]*?-->|\u200B/g, '')
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .map((line) => (RULE.test(line) ? '' : line))
}

function listItems(lines: string[]): string[] {
  const items: string[] = []
  lines.forEach((line, index) => {
    if (line === '') return
    // Editors wrap long lines, and the rest of a value must not be lost.
    const isWrapped = lines[index - 1] && !BULLET.test(line) && !line.startsWith('**')
    items.push(isWrapped ? `${items.pop()} ${line}` : line.replace(BULLET, ''))
  })
  return items
}
