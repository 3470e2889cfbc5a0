import { z } from 'zod'
import { allDrafts, replaceDraft } from '../build/drafts.ts'
import { readExported } from '../storage/exported-file.ts'
import { markDone, useProgress } from './progress.ts'

const FORMAT = 'mcp-playground-progress'
const VERSION = 1
export const FILE_LIMITS = { bytes: 5_000_000, entries: 200 }

const Id = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]{1,80}$/, 'Not the id of a lesson')
const ProgressFile = z.object({
  done: z.array(Id).max(FILE_LIMITS.entries),
  drafts: z.array(z.object({ id: Id, code: z.string() })).max(FILE_LIMITS.entries),
})

export function exportProgress() {
  const drafts = Object.entries(allDrafts()).map(([id, code]) => ({ id, code }))
  return JSON.stringify({ format: FORMAT, version: VERSION, done: [...useProgress.getState().done], drafts }, null, 2)
}

/** Nothing is lost: a replaced draft stays among its earlier versions. A bad file throws, and changes nothing. */
export async function importProgress(file: Blob) {
  const { done, drafts } = await readExported(file, {
    name: FORMAT,
    version: VERSION,
    madeBy: 'Export in Learn',
    maxBytes: FILE_LIMITS.bytes,
    contents: ProgressFile,
  })
  const mine = new Map(Object.entries(allDrafts()))
  const pages = [...new Set(done)].filter((id) => !useProgress.getState().done.has(id))
  const fresh = [...new Map(drafts.map(({ id, code }) => [id, code]))].filter(([id, code]) => mine.get(id) !== code)
  pages.forEach(markDone)
  for (const [id, code] of fresh) replaceDraft(id, code)
  return { pages: pages.length, drafts: fresh.length, replaced: fresh.filter(([id]) => mine.has(id)).length }
}
