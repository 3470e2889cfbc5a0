import { z } from 'zod'
import { create } from 'zustand'
import { createShelf, useUnsaved } from './storage.ts'

// One entry for each page, and none is ever taken back, so two tabs have nothing to disagree on.
const shelf = createShelf('progress', 1, z.literal(true))

/** The pages of the course that are done, by id. */
export const useProgress = create<{ done: ReadonlySet<string> }>(() => ({
  done: new Set(shelf.keys().filter(shelf.read)),
}))

const note = (id: string) => useProgress.setState(({ done }) => ({ done: new Set(done).add(id) }))

export function markDone(id: string) {
  if (!shelf.read(id)) shelf.write(id, true)
  if (!useProgress.getState().done.has(id)) note(id)
}

/** Why progress is not saved, if it is not. */
export const useProgressTrouble = () =>
  useUnsaved((unsaved) => Object.entries(unsaved).find(([key, why]) => why && key.includes(':progress:'))?.[1])

shelf.watch((id) => shelf.read(id) && note(id))
