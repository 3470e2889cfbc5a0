import { z } from 'zod'
import { create } from 'zustand'
import { createStorage, useUnsaved } from '../storage/storage.ts'

// Each finished page and each step has its own entry, which is never removed, so two tabs can't overwrite each other.
const pages = createStorage('progress', 1, z.literal(true))
const steps = createStorage('steps', 1, z.string())

interface Progress {
  /** The pages of the course that are done, by id. */
  done: ReadonlySet<string>
  /** The passed tasks and questions, by `stepKey`, each with its answer as it was shown. */
  steps: Record<string, string | undefined>
}

export const useProgress = create<Progress>(() => ({ done: new Set(), steps: {} }))

export const stepKey = (id: string, index: number) => `${id}:${index}`

const addDone = (id: string) => useProgress.setState(({ done }) => ({ done: new Set(done).add(id) }))
const addStep = (key: string, answer?: string) =>
  useProgress.setState(({ steps }) => ({ steps: { ...steps, [key]: answer } }))

export const isPageStored = (id: string) => Boolean(pages.read(id))
export const isStepStored = (id: string, index: number) => steps.read(stepKey(id, index)) !== undefined

/** Returns whether it was stored. If not, it lasts until the tab closes. */
export function markDone(id: string) {
  const stored = isPageStored(id) || pages.write(id, true)
  if (!useProgress.getState().done.has(id)) addDone(id)
  return stored
}

/** Saves a passed task or question with its answer. Returns whether it was stored. */
export function saveStep(id: string, index: number, answer = '') {
  const stored = steps.write(stepKey(id, index), answer)
  addStep(stepKey(id, index), answer)
  return stored
}

/** The steps of a finished page are ignored, so that the page can be done again. */
export function savedStep(id: string, index: number) {
  const { done, steps } = useProgress.getState()
  return done.has(id) ? undefined : steps[stepKey(id, index)]
}

const bookmark = createStorage('bookmark', 1, z.string())
export const saveBookmark = (id: string) => bookmark.write('lesson', id)
export const savedBookmark = () => bookmark.read('lesson')

/** Why progress is not saved, if it is not. */
export const useProgressSaveError = () =>
  useUnsaved((unsaved) => Object.entries(unsaved).find(([key, why]) => why && /:(progress|steps):/.test(key))?.[1])

/** Reads the saved progress, and follows what other tabs save. */
export function loadProgress() {
  useProgress.setState({
    done: new Set(pages.keys().filter(isPageStored)),
    steps: Object.fromEntries(steps.keys().map((key) => [key, steps.read(key)])),
  })
  pages.watch((id) => isPageStored(id) && addDone(id))
  steps.watch((key) => addStep(key, steps.read(key)))
}
