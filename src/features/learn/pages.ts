import type { Chapter, Lesson } from '../../lessons/course.ts'
import { CHAPTERS } from './course.ts'
import { formatLink, type Link } from '../router/link.ts'
import { savedBookmark } from './progress.ts'

export type Page = { id: string; title: string } & (
  { is: 'lesson'; chapter: Chapter; lesson: Lesson } | { is: 'questions'; chapter: Chapter } | { is: 'ending' }
)

export const pagesOf = (chapter: Chapter): Page[] => [
  ...chapter.lessons.map((lesson) => ({ is: 'lesson' as const, id: lesson.id, title: lesson.title, chapter, lesson })),
  { is: 'questions', id: `${chapter.id}-questions`, title: 'Check what you know', chapter },
]

/** The pages that count towards progress: all but the ending. */
export const COUNTED_PAGES = CHAPTERS.flatMap(pagesOf)
export const PAGES: Page[] = [...COUNTED_PAGES, { is: 'ending', id: 'ending', title: 'The end of the course' }]

/** How many steps a page can save. A coding lesson saves its draft instead. */
export function stepCountOf(page: Page) {
  if (page.is === 'questions') return page.chapter.questions.length
  return page.is === 'lesson' && !page.lesson.code ? page.lesson.tasks.length : 0
}

export const linkTo = (page?: Page) => formatLink({ view: 'learn', params: page ? { lesson: page.id } : {} })
export const pageIdIn = (params: Link['params']) => params.lesson?.trim().toLowerCase() ?? ''

/**
 * The first page left to do from the lesson that was open last, or else from the furthest page that is done, so that a
 * latecomer is not sent back to the start.
 */
export function nextToDo(done: ReadonlySet<string>, pages: Page[]) {
  const last = savedBookmark()
  const opened = pages.findIndex(({ id }) => id === last)
  const from = opened >= 0 ? opened : pages.findLastIndex(({ id }) => done.has(id)) + 1
  return [...pages.slice(from), ...pages].find(({ id }) => !done.has(id))
}
