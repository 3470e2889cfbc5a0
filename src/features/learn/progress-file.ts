import { z } from 'zod'
import { allDrafts, isDraftUnsaved, PLAYGROUND, replaceDraft } from '../build/drafts.ts'
import { readExported } from '../storage/exported-file.ts'
import { COUNTED_PAGES, stepCountOf } from './pages.ts'
import { isPageStored, isStepStored, markDone, savedStep, saveStep, useProgress } from './progress.ts'

const FORMAT = 'mcp-playground-progress'
const VERSION = 2
export const FILE_LIMITS = { bytes: 5_000_000, entries: 200 }

const Id = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]{1,80}$/, 'Not the id of a lesson')
const ProgressFile = z.object({
  done: z.array(Id).max(FILE_LIMITS.entries),
  // Version 1 had no steps.
  steps: z
    .array(z.object({ id: Id, index: z.int().min(0), answer: z.string().max(1000) }))
    .max(FILE_LIMITS.entries)
    .default([]),
  drafts: z.array(z.object({ id: Id, code: z.string() })).max(FILE_LIMITS.entries),
})

const hasPage = (id: string) => COUNTED_PAGES.some((page) => page.id === id)
const hasStep = (id: string, index: number) => COUNTED_PAGES.some((page) => page.id === id && index < stepCountOf(page))
const hasDraft = (id: string) =>
  id === PLAYGROUND || COUNTED_PAGES.some((page) => page.id === id && page.is === 'lesson' && page.lesson.code)

export function exportProgress() {
  const done = [...useProgress.getState().done]
  const steps = COUNTED_PAGES.flatMap((page) =>
    Array.from({ length: stepCountOf(page) }, (_, index) => ({
      id: page.id,
      index,
      answer: savedStep(page.id, index),
    })),
  ).filter(({ answer }) => answer !== undefined)
  const drafts = Object.entries(allDrafts()).map(([id, code]) => ({ id, code }))
  return JSON.stringify({ format: FORMAT, version: VERSION, done, steps, drafts }, null, 2)
}

/**
 * Nothing is lost: a replaced draft stays among its earlier versions. A bad file throws, and changes nothing.
 * Counts what was stored, what the browser would not store, and what belongs to no page of this course.
 */
export async function importProgress(file: Blob) {
  const { done, steps, drafts } = await readExported(file, {
    name: FORMAT,
    version: VERSION,
    oldestVersion: 1,
    madeBy: 'Export in Learn',
    maxBytes: FILE_LIMITS.bytes,
    contents: ProgressFile,
  })
  const counts = { pages: 0, steps: 0, drafts: 0, replaced: 0, unsaved: 0, unknown: 0 }
  const count = (kind: keyof typeof counts, stored: boolean) => counts[stored ? kind : 'unsaved']++

  for (const id of new Set(done)) {
    if (!hasPage(id)) counts.unknown++
    else if (!isPageStored(id)) count('pages', markDone(id))
  }
  for (const { id, index, answer } of steps) {
    if (!hasStep(id, index)) counts.unknown++
    else if (!isPageStored(id) && !isStepStored(id, index)) count('steps', saveStep(id, index, answer))
  }
  const mine = allDrafts()
  for (const [id, code] of new Map(drafts.map(({ id, code }) => [id, code]))) {
    if (!hasDraft(id)) counts.unknown++
    else if (mine[id] !== code || isDraftUnsaved(id)) {
      count('drafts', replaceDraft(id, code))
      if (mine[id] !== undefined && mine[id] !== code) counts.replaced++
    }
  }
  return counts
}
