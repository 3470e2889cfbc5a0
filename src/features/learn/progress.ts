import { z } from 'zod'
import { create } from 'zustand'
import { createStorage, useUnsaved } from '../storage/storage.ts'

// One entry for each page, and none is ever taken back, so two tabs have nothing to disagree on.
const storage = createStorage('progress', 1, z.literal(true))

/** The pages of the course that are done, by id. */
export const useProgress = create<{ done: ReadonlySet<string> }>(() => ({ done: new Set() }))

const note = (id: string) => useProgress.setState(({ done }) => ({ done: new Set(done).add(id) }))

export function markDone(id: string) {
  if (!storage.read(id)) storage.write(id, true)
  if (!useProgress.getState().done.has(id)) note(id)
}

const steps = createStorage('steps', 1, z.string())

/** Keeps a task or a question that was got right, with its answer, so that a reload in mid-page loses nothing. */
export const keepStep = (id: string, place: number, answer = '') => steps.write(`${id}:${place}`, answer)

/** A page that is done starts afresh, so that it can be done again. */
export const keptStep = (id: string, place: number) =>
  useProgress.getState().done.has(id) ? undefined : steps.read(`${id}:${place}`)

const bookmark = createStorage('bookmark', 1, z.string())
export const noteOpened = (id: string) => bookmark.write('lesson', id)
export const lastOpened = () => bookmark.read('lesson')

/** Why progress is not saved, if it is not. */
export const useProgressTrouble = () =>
  useUnsaved((unsaved) => Object.entries(unsaved).find(([key, why]) => why && key.includes(':progress:'))?.[1])

/** Reads the saved progress, and follows what other tabs save. */
export function loadProgress() {
  useProgress.setState({ done: new Set(storage.keys().filter(storage.read)) })
  storage.watch((id) => storage.read(id) && note(id))
}
