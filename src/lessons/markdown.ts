/** A list item. `id` is set when the item starts with an id in backticks and a colon. */
export interface Item {
  id?: string
  text: string
  children: Item[]
}

const FENCE_OR_HEADING = /^```[^]*?^```|^## +(.*)$/gm

/** Splits a file into its `# Title`, the text after it, and its `## Sections`. */
export function readDocument(source: string) {
  const [, title, body = ''] = /^\s*# +(.*)\n?([^]*)/.exec(source) ?? []
  if (!title) throw new Error('The file must start with "# Title".')
  const headings = [...body.matchAll(FENCE_OR_HEADING)].filter(([, heading]) => heading)
  const sections = headings.map(({ 0: line, 1: heading = '', index }, at) => ({
    heading: heading.trim(),
    body: body.slice(index + line.length, headings[at + 1]?.index),
  }))
  return { title: title.trim(), intro: body.slice(0, headings[0]?.index), sections }
}

/** Reads a bulleted or numbered list, two levels deep. An item may run over several lines. */
export function readList(source = ''): Item[] {
  const items: Item[] = []
  let last: Item | undefined
  for (const line of source.split('\n').filter((line) => line.trim())) {
    const [, indent, id, text] = /^(\s*)(?:[-*+]|\d+\.)\s+(?:`([\w-]+)`:\s*)?(.*)/.exec(line) ?? []
    if (text !== undefined) {
      last = { id, text: text.trim(), children: [] }
      const list = (indent && items.at(-1)?.children) || items
      list.push(last)
    } else if (last) last.text = `${last.text} ${line.trim()}`.trim()
    else throw new Error(`"${line}" should be an item of a list.`)
  }
  return items
}

export function indexById(items: Item[]) {
  const byId = new Map<string, Item>()
  for (const item of items) {
    if (!item.id || !item.text) throw new Error(`"${item.id ?? item.text}" should have the form "- \`id\`: words".`)
    if (byId.has(item.id)) throw new Error(`The id "${item.id}" is used twice.`)
    byId.set(item.id, item)
  }
  return byId
}
