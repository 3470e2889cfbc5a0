// A plan is the part of the course that an instructor picked. Next, the contents and progress follow it.
import { z } from 'zod'
import { create } from 'zustand'
import { createStorage } from '../storage/storage.ts'
import { COUNTED_PAGES, type Page } from './pages.ts'

const WORDS_A_MINUTE = 200
const MINUTES = { task: 1, coding: 3, question: 0.5 }
/** The rest of a slot is for the instructor's own words, and for breaks. */
const HANDS_ON = 0.9

/** An estimate from the page's words and tasks. */
function minutesOf(page: Page) {
  if (page.is === 'ending') return 0
  if (page.is === 'questions') return Math.ceil(page.chapter.questions.length * MINUTES.question)
  const { text, tasks, code } = page.lesson
  const reading = text.split(/\s+/).length / WORDS_A_MINUTE
  return Math.round(reading + tasks.length * MINUTES.task + (code ? MINUTES.coding : 0))
}

export const totalMinutes = (pages: Page[]) => pages.reduce((sum, page) => sum + minutesOf(page), 0)
export const pagesNamed = (ids: readonly string[]) => COUNTED_PAGES.filter(({ id }) => ids.includes(id))

/** What a workshop covers first, most important first. */
const ESSENTIALS = `why-tools break-out tools-list tools-call first-tool input-contracts host-client-server be-the-model
  choose output-shape authentication prompt-injection golden-and-safety take-it-home`.split(/\s+/)

/** Takes the essentials, and then the other pages in order, for as long as they fit. Questions need their lessons. */
export function fillSlot(minutes: number) {
  const picked: Page[] = []
  const isTaught = (page: Page) =>
    page.is !== 'questions' || page.chapter.lessons.every(({ id }) => picked.some((each) => each.id === id))
  for (const page of new Set([...ESSENTIALS.flatMap((id) => pagesNamed([id])), ...COUNTED_PAGES]))
    if (isTaught(page) && totalMinutes([...picked, page]) <= minutes * HANDS_ON) picked.push(page)
  return picked.map(({ id }) => id)
}

/** The minutes of each plan that a link may name. */
export const READY_PLANS = new Map([
  ['90-minutes', 90],
  ['3-hours', 180],
])

/** Reads a link's `plan`: the ids of pages, or the name of a ready plan. */
export function readPlan(text: string) {
  const names = text.toLowerCase().match(/[^\s,;+]+/g) ?? []
  const ids = names.flatMap((name) => (READY_PLANS.has(name) ? fillSlot(READY_PLANS.get(name)!) : name))
  const known = pagesNamed(ids).map(({ id }) => id)
  return { ids: known, unknown: ids.filter((id) => !known.includes(id)) }
}

const storage = createStorage('plan', 1, z.array(z.string()))

/** Set once a plan was opened or left in this tab. No ids stand for the whole course. */
const usePlanIds = create<{ ids?: string[] }>(() => ({}))

export function followPlan(ids: string[]) {
  storage.write('pages', ids)
  usePlanIds.setState({ ids })
}

/** The pages that count towards progress, in the course's order. */
export function usePlan() {
  const planned = pagesNamed(usePlanIds(({ ids }) => ids) ?? storage.read('pages') ?? [])
  return { isPlan: planned.length > 0, pages: planned.length > 0 ? planned : COUNTED_PAGES }
}
