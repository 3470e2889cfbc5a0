import { createStore, entries, promisifyRequest } from 'idb-keyval'
import { z } from 'zod'
import type { UserTable } from '../../db/user-tables.ts'
import { lastChange } from './start.ts'

export type SavedTable = UserTable & { id: string }

const VERSION = 1
const Entry = z.object({
  version: z.literal(VERSION),
  table: z.looseObject({
    id: z.string(),
    name: z.string(),
    key: z.array(z.string()),
    columns: z.array(z.looseObject({ name: z.string(), type: z.string() })),
    csv: z.instanceof(Blob),
  }),
})

const inStore = createStore('mcp-playground-tables', 'tables')

/** In the order in which they were added. An entry that can't be read, such as a newer version's, is left as it is. */
export async function readSaved() {
  const all = await entries(inStore)
  const tables = all.flatMap(([, entry]) => (Entry.safeParse(entry).data?.table as SavedTable | undefined) ?? [])
  return { tables, unreadable: all.length - tables.length }
}

/** All or nothing. */
export async function save(added: SavedTable[], removed: SavedTable[]) {
  await inStore('readwrite', (store) => {
    for (const { id } of removed) store.delete(id)
    for (const table of added) store.put({ version: VERSION, table }, table.id)
    return promisifyRequest(store.transaction)
  })
  if (!lastChange.write('at', Date.now()) && added.length > 0) throw new DOMException('', 'QuotaExceededError')
}

export const whyNotSaved = (error: unknown) =>
  (error as Error | null)?.name === 'QuotaExceededError'
    ? 'This browser’s storage is full.'
    : 'This browser refuses to store them. A private window may be the cause.'
