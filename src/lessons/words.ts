// Reads the words of lessons and chapters from their Markdown, and reports what doesn't fit the checks.
import { REVISIONS } from '../host/exchange.ts'
import { fillBlanks, type Facts } from './facts.ts'
import { FIGURE, figureAt } from './figures.ts'
import type { Question, Sources, Task, TaskCheck } from './lesson.ts'
import { indexById, readDocument, readList, type Item } from './markdown.ts'
import type { Messages } from './message.ts'

/** What `{{blanks}}` and `[[controls]]` stand for. */
export interface Vocabulary {
  facts: Facts
  labels: Record<string, string>
}

type Document = ReturnType<typeof readDocument>

const LESSON_SECTIONS = ['Tasks', 'Hints', 'Messages', 'Sources']
const SPECIFICATION = `https://modelcontextprotocol.io/specification/${REVISIONS[0]}/`
const CONTROL = /\[\[([a-z][\w.-]*)\]\]/gi

function fillControls(text: string, labels: Vocabulary['labels'], emphasis = '') {
  return text.replace(CONTROL, (_, id: string) => {
    if (!Object.hasOwn(labels, id)) throw new Error(`There is no control with the id [[${id}]].`)
    return emphasis + labels[id] + emphasis
  })
}

const asMarkdown = (text: string, { facts, labels }: Vocabulary) => fillBlanks(fillControls(text, labels, '**'), facts)

/** Messages and options are shown as plain text, so Markdown's backslash escapes are removed. */
const asPlainText = (text: string, labels: Vocabulary['labels']) =>
  fillControls(text, labels).replace(/\\(\W|_)/g, '$1')

const listUnder = (name: string, { sections }: Document) =>
  sections.filter(({ heading }) => heading === name).flatMap(({ body }) => readList(body))

/** Gives the item for each id, in the order of `ids`. Throws if an id has no item, or an item has another id. */
function matchIds(kind: string, ids: string[], items: Item[]) {
  const byId = indexById(items)
  const unused = [...byId.keys()].find((id) => !ids.includes(id))
  if (unused) throw new Error(`The ${kind} "${unused}" is not in lesson.ts, which has: ${ids.join(', ') || 'none'}.`)
  return ids.map((id) => {
    const item = byId.get(id)
    if (!item) throw new Error(`The ${kind} "${id}" is missing.`)
    return { ...item, id }
  })
}

/** Adds a file's messages to those of the folders above it. Their blanks stay open, for the checks to fill. */
export function readMessages(source: string, labels: Vocabulary['labels'], inherited: Messages = {}): Messages {
  const messages = { ...inherited }
  for (const [id, { text }] of indexById(listUnder('Messages', readDocument(source)))) {
    if (Object.hasOwn(inherited, id)) throw new Error(`The message "${id}" is already defined in a folder above.`)
    messages[id] = asPlainText(text, labels)
  }
  return messages
}

function readTask({ id, text, children }: Item & { id: string }, check: TaskCheck, vocabulary: Vocabulary): Task {
  const label = asMarkdown(text, vocabulary)
  if (!('answers' in check)) {
    if (children.length > 0) throw new Error(`The task "${id}" takes no answer, so the list under it is unused.`)
    return { ...check, id, label }
  }
  const plain = (text: string) => fillBlanks(asPlainText(text, vocabulary.labels), vocabulary.facts)
  const expected = children.find((child) => !child.id && /^Expected: *\S/.test(child.text))
  if (!expected) throw new Error(`The task "${id}" needs "- Expected: where to find the answer" under it.`)
  const others = children.filter((child) => child !== expected)
  const ids = Array.isArray(check.input) ? check.input : []
  const options = matchIds('option', ids, others).map(({ id, text }) => ({ id, label: plain(text) }))
  const input = Array.isArray(check.input) ? options : check.input
  return { id, label, answers: check.answers, input, expected: plain(expected.text.replace(/^Expected: */, '')) }
}

function readSources(items: Item[]): Sources {
  const sources: Sources = { spec: [] }
  for (const { id, text } of items) {
    const [, title, path] = /^\[(.+)\]\((.+)\)$/.exec(text) ?? []
    if (id === 'talk') sources.talk = text
    else if (id === 'spec' && title && path) sources.spec.push({ title, url: new URL(path, SPECIFICATION).href })
    else throw new Error(`The source "${text}" should be "- \`spec\`: [Title](path)" or "- \`talk\`: words".`)
  }
  return sources
}

function checkFigures(text: string) {
  for (const [, words, address = ''] of text.matchAll(FIGURE)) {
    if (!figureAt(address)) throw new Error(`There is no ${address} in src/lessons/figures.`)
    if (!words) throw new Error(`Say what ${address} shows, for those who can't see it.`)
  }
}

export function readLessonWords(source: string, checks: Record<string, TaskCheck>, vocabulary: Vocabulary) {
  const document = readDocument(source)
  const subsections = document.sections.filter(({ heading }) => !LESSON_SECTIONS.includes(heading))
  const text = document.intro + subsections.map(({ heading, body }) => `## ${heading}${body}`).join('')
  checkFigures(text)
  const tasks = matchIds('task', Object.keys(checks), listUnder('Tasks', document))
  return {
    title: asMarkdown(document.title, vocabulary),
    text: asMarkdown(text.trim(), vocabulary),
    tasks: tasks.map((item) => readTask(item, checks[item.id]!, vocabulary)),
    sources: readSources(listUnder('Sources', document)),
    controls: [...new Set([...source.matchAll(CONTROL)].map(([, id]) => id!))],
    hints: listUnder('Hints', document).map((hint) => asMarkdown(hint.text, vocabulary)),
  }
}

function readQuestion(ask: string, items: Item[], vocabulary: Vocabulary): Question {
  const options = items.map(({ text, children: [why, ...extra] }) => {
    const [, tick, option] = /^\[([ x])\] +(.+)/i.exec(text) ?? []
    if (!option || !why?.text || extra.length > 0)
      throw new Error(`The option "${text}" needs "[ ]" or "[x]" before it, and one explanation under it.`)
    return { text: asMarkdown(option, vocabulary), why: asMarkdown(why.text, vocabulary), right: tick !== ' ' }
  })
  if (options.filter(({ right }) => right).length !== 1) throw new Error(`"${ask}" needs exactly one "[x]".`)
  return { ask: asMarkdown(ask, vocabulary), options }
}

export function readChapterWords(source: string, vocabulary: Vocabulary) {
  const { title, sections } = readDocument(source)
  return {
    title: asMarkdown(title, vocabulary),
    questions: sections
      .filter(({ heading }) => heading !== 'Messages')
      .map(({ heading, body }) => readQuestion(heading, readList(body), vocabulary)),
  }
}
