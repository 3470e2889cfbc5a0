import { z } from 'zod'
import { create } from 'zustand'
import { createStorage, useUnsaved } from '../storage/storage.ts'

// Each finished page has its own entry, which is never removed, so two tabs can't overwrite each other's progress.
const storage = createStorage('progress', 1, z.literal(true))

/** The pages of the course that are done, by id. */
export const useProgress = create<{ done: ReadonlySet<string> }>(() => ({ done: new Set() }))

const addDone = (id: string) => useProgress.setState(({ done }) => ({ done: new Set(done).add(id) }))

export function markDone(id: string) {
  if (!storage.read(id)) storage.write(id, true)
  if (!useProgress.getState().done.has(id)) addDone(id)
}

const steps = createStorage('steps', 1, z.string())

/** Saves a passed task or question with its answer, so that it survives a reload. */
export const saveStep = (id: string, index: number, answer = '') => steps.write(`${id}:${index}`, answer)

/** The steps of a finished page are ignored, so that the page can be done again. */
export const savedStep = (id: string, index: number) =>
  useProgress.getState().done.has(id) ? undefined : steps.read(`${id}:${index}`)

const bookmark = createStorage('bookmark', 1, z.string())
export const saveBookmark = (id: string) => bookmark.write('lesson', id)
export const savedBookmark = () => bookmark.read('lesson')

/** Why progress is not saved, if it is not. */
export const useProgressSaveError = () =>
  useUnsaved((unsaved) => Object.entries(unsaved).find(([key, why]) => why && key.includes(':progress:'))?.[1])

/** Reads the saved progress, and follows what other tabs save. */
export function loadProgress() {
  useProgress.setState({ done: new Set(storage.keys().filter(storage.read)) })
  storage.watch((id) => storage.read(id) && addDone(id))
}
