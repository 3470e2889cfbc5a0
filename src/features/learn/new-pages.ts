import { COUNTED_PAGES, type Page } from './pages.ts'

/** The chapters and pages that the course's first edition lacked. */
const ADDED = new Set(['naive-or-designed', 'descriptions', 'design-a-shop', 'scale', 'govern'])

const isAdded = (page: Page) => ADDED.has(page.id) || ('chapter' in page && ADDED.has(page.chapter.id))

/** For somebody who has done all of the first edition, those of `pages` that came since and are left to do. */
export function newPages(done: ReadonlySet<string>, pages: Page[]) {
  const finishedFirstEdition = COUNTED_PAGES.every((page) => isAdded(page) || done.has(page.id))
  return finishedFirstEdition ? pages.filter(({ id }) => !done.has(id)) : []
}
