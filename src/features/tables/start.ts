// All that the first download holds of this feature. The rest loads with a drop, or if tables were ever saved.
import { z } from 'zod'
import { create } from 'zustand'
import { openTables } from '../database/TablesButton.tsx'
import { playground } from '../engines.ts'
import { createStorage } from '../storage/storage.ts'

/** When the saved tables last changed. Writing it also tells the other tabs. */
export const lastChange = createStorage('tables', 1, z.number())

export type Answer = 'allow' | 'aside' | 'refuse'
/** The open question whether a live model may be sent the tables. */
export const useConsent = create<{ asking?: { host: string; maySetAside: boolean; answer(answer: Answer): void } }>(
  () => ({}),
)

function takeFiles(event: DragEvent) {
  if (!event.dataTransfer?.types.includes('Files')) return
  event.preventDefault()
  event.stopPropagation()
  if (event.type === 'drop') openTables([...event.dataTransfer.files])
}

export function startTables() {
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, takeFiles, { capture: true })
  const restore = () => {
    const restored = import('./store.ts').then((store) => store.restoreTables())
    // Queued now, so that no statement runs before the tables are back. Opening the dialog tries again.
    void Promise.allSettled([restored, playground.db.setUserTables(restored)])
  }
  if (lastChange.read('at')) restore()
  lastChange.watch(restore)
}
