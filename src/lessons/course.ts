import { factsOf, fillBlanks, type Catalog, type Facts } from './facts.ts'
import type { LessonDefinition, Progress, Question, Sources, Task } from './lesson.ts'
import type { Messages } from './message.ts'
import type { Scene, Step } from './scene.ts'
import { readChapterWords, readLessonWords, readMessages, type Vocabulary } from './words.ts'

export interface Lesson {
  /** The folder's name without its number, so that links and drafts still work when lessons are reordered. */
  id: string
  folder: string
  title: string
  text: string
  tasks: Task[]
  hints: string[]
  sources: Sources
  /** The ids of the controls that its Markdown names. */
  controls: string[]
  messages: Messages
  facts: Facts
  scene: Scene
  solution: Step[]
  resume(progress: Progress): Step[]
  tables?: (role: string) => string
  code?: { start: string; solution: string }
}

export interface Chapter {
  id: string
  title: string
  lessons: Lesson[]
  questions: Question[]
}

const DEFINITIONS = import.meta.glob<LessonDefinition>('./*/*/lesson.ts', { eager: true, import: 'default' })
const FILES = import.meta.glob<string>(
  ['./messages.md', './*/chapter.md', './*/*/lesson.md', './*/*/start.ts', './*/*/solution.ts'],
  { eager: true, import: 'default', query: '?raw' },
)

const idOf = (folder: string) => folder.replace(/^.*\/\d+-/, '')
const read = (path: string) => FILES[path]?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

const foldersWith = (name: string) =>
  Object.keys(FILES)
    .filter((path) => path.endsWith(`/${name}`))
    .map((path) => path.slice(0, -name.length - 1))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))

/** Puts the file's name before any error that `load` throws. */
function inFile<T>(path: string, load: (source: string) => T): T {
  try {
    return load(read(path) ?? '')
  } catch (error) {
    throw new Error(`src/lessons${path.slice(1)}: ${(error as Error).message}`, { cause: error })
  }
}

function loadLesson(folder: string, catalog: Catalog, labels: Vocabulary['labels'], inherited: Messages): Lesson {
  const { checks, ...setup } = inFile(`${folder}/lesson.ts`, () => {
    const definition = DEFINITIONS[`${folder}/lesson.ts`]
    if (!definition) throw new Error('The file is missing.')
    const { scene, tasks, tables, solution = [] } = definition
    for (const check of Object.values(tasks))
      if ('after' in check && check.after && !tasks[check.after]) throw new Error(`There is no task "${check.after}".`)
    const facts = { ...factsOf(catalog), ...definition.facts?.(catalog) }
    const resume = (progress: Progress) => fillBlanks(definition.resume?.(progress) ?? [], facts)
    return { checks: tasks, facts, resume, tables, ...fillBlanks({ scene, solution }, facts) }
  })
  const words = inFile(`${folder}/lesson.md`, (source) => ({
    ...readLessonWords(source, checks, { facts: setup.facts, labels }),
    messages: readMessages(source, labels, inherited),
  }))
  const [start = '', solution] = [read(`${folder}/start.ts`), read(`${folder}/solution.ts`)]
  return { id: idOf(folder), folder, ...setup, ...words, code: solution ? { start, solution } : undefined }
}

/** Every chapter and lesson, in the order of their folders, with blanks and the labels of controls filled in. */
export function loadCourse(catalog: Catalog, labels: Vocabulary['labels']): Chapter[] {
  const shared = inFile('./messages.md', (source) => readMessages(source, labels))
  return foldersWith('chapter.md').map((chapter) => {
    const { messages, ...words } = inFile(`${chapter}/chapter.md`, (source) => ({
      ...readChapterWords(source, { facts: factsOf(catalog), labels }),
      messages: readMessages(source, labels, shared),
    }))
    const lessons = foldersWith('lesson.md')
      .filter((folder) => folder.startsWith(`${chapter}/`))
      .map((folder) => loadLesson(folder, catalog, labels, messages))
    return { id: idOf(chapter), ...words, lessons }
  })
}
