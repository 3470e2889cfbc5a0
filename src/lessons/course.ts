import { factsOf, fill, type Catalog, type Facts } from './facts.ts'
import type { ChapterPlan, LessonPlan } from './lesson.ts'
import type { Step } from './scene.ts'

export interface Lesson extends Omit<LessonPlan, 'facts'> {
  /** Its folder's name without the number, so that links and drafts outlive a change of order. */
  id: string
  folder: string
  title: string
  text: string
  facts: Facts
  solution: Step[]
  code?: { start: string; solution: string }
}

export interface Chapter extends ChapterPlan {
  id: string
  lessons: Lesson[]
}

const CHAPTERS = import.meta.glob<ChapterPlan>('./*/chapter.ts', { eager: true, import: 'default' })
const PLANS = import.meta.glob<LessonPlan>('./*/*/lesson.ts', { eager: true, import: 'default' })
const FILES = import.meta.glob<string>(['./*/*/lesson.md', './*/*/start.ts', './*/*/solution.ts'], {
  eager: true,
  import: 'default',
  query: '?raw',
})

const slugOf = (folder: string) => folder.replace(/^.*\/\d+-/, '')
const read = (path: string) => FILES[path]?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

const byFolder = <T>(modules: Record<string, T>) =>
  Object.entries(modules)
    .map(([path, plan]) => ({ folder: path.replace(/\/[^/]+$/, ''), plan }))
    .sort((a, b) => a.folder.localeCompare(b.folder, 'en', { numeric: true }))

function loadLesson(folder: string, plan: LessonPlan, catalog: Catalog): Lesson {
  const facts = { ...factsOf(catalog), ...plan.facts?.(catalog) }
  const [, title = '', text = ''] = /^\s*# (.*)\n([^]*)/.exec(read(`${folder}/lesson.md`) ?? '') ?? []
  const [start, solved] = [read(`${folder}/start.ts`), read(`${folder}/solution.ts`)]
  const { scene, hints, solution = [] } = plan
  return {
    id: slugOf(folder),
    folder,
    facts,
    ...fill({ title, text: text.trim(), scene, hints, solution }, facts),
    tasks: plan.tasks.map((task) => ({ ...task, ...fill(task, facts) })),
    code: start && solved ? { start, solution: solved } : undefined,
  }
}

/** Every chapter and lesson, in the order of their folders, with the placeholders filled from this data set. */
export const loadCourse = (catalog: Catalog): Chapter[] =>
  byFolder(CHAPTERS).map(({ folder: chapter, plan }) => ({
    id: slugOf(chapter),
    ...fill(plan, factsOf(catalog)),
    lessons: byFolder(PLANS)
      .filter(({ folder }) => folder.startsWith(`${chapter}/`))
      .map(({ folder, plan }) => loadLesson(folder, plan, catalog)),
  }))
