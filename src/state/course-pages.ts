import type { Chapter, Lesson } from '../lessons/course.ts'
import { CHAPTERS } from './course.ts'
import { formatLink, type Link } from './link.ts'

export type Page = { id: string; title: string } & (
  { is: 'lesson'; chapter: Chapter; lesson: Lesson } | { is: 'questions'; chapter: Chapter } | { is: 'ending' }
)

export const pagesOf = (chapter: Chapter): Page[] => [
  ...chapter.lessons.map((lesson) => ({ is: 'lesson' as const, id: lesson.id, title: lesson.title, chapter, lesson })),
  { is: 'questions', id: `${chapter.id}-questions`, title: 'Check what you know', chapter },
]

/** The pages that can be done. */
export const TO_DO = CHAPTERS.flatMap(pagesOf)
export const PAGES: Page[] = [...TO_DO, { is: 'ending', id: 'ending', title: 'The end of the course' }]

export const linkTo = (page?: Page) => formatLink({ view: 'learn', params: page ? { lesson: page.id } : {} })
export const namedIn = (params: Link['params']) => params.lesson?.trim().toLowerCase() ?? ''

/** The first page left to do after the furthest one that is done, so that a latecomer is not sent back to the start. */
export function nextToDo(done: ReadonlySet<string>) {
  const furthest = TO_DO.findLastIndex(({ id }) => done.has(id))
  return TO_DO[furthest + 1] ?? TO_DO.find(({ id }) => !done.has(id))
}
