import { z } from 'zod'
import { parseJson } from '../lessons/result.ts'
import { allDrafts, replaceDraft } from './drafts.ts'
import { markDone, useProgress } from './progress.ts'

const FORMAT = 'mcp-playground-progress'
const VERSION = 1
export const FILE_LIMITS = { bytes: 5_000_000, entries: 200 }

const Id = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]{1,80}$/, 'Not the id of a lesson')
const Header = z.object({ format: z.string().trim().toLowerCase().pipe(z.literal(FORMAT)), version: z.number() })
const Contents = z.object({
  done: z.array(Id).max(FILE_LIMITS.entries),
  drafts: z.array(z.object({ id: Id, code: z.string() })).max(FILE_LIMITS.entries),
})

export function exportProgress() {
  const drafts = Object.entries(allDrafts()).map(([id, code]) => ({ id, code }))
  return JSON.stringify({ format: FORMAT, version: VERSION, done: [...useProgress.getState().done], drafts }, null, 2)
}

async function read(file: Blob) {
  if (file.size > FILE_LIMITS.bytes) throw new Error(`The file is larger than ${FILE_LIMITS.bytes / 1e6} MB.`)
  const json: unknown = parseJson((await file.text()).trim())
  if (json === undefined) throw new Error('The file is not JSON in UTF-8. It may have been cut off or edited.')
  const version = Header.safeParse(json).data?.version
  if (version === undefined) throw new Error('The file was not made by Export in Learn.')
  if (version !== VERSION) throw new Error(`The file has format version ${version}, and this page reads ${VERSION}.`)
  const { data, error } = Contents.safeParse(json)
  if (data) return data
  throw new Error(`The file is damaged at ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}.`)
}

/** Only adds: a draft that gives way stays among its earlier versions. A bad file changes nothing, and says why. */
export async function importProgress(file: Blob) {
  const { done, drafts } = await read(file)
  const mine = new Map(Object.entries(allDrafts()))
  const pages = [...new Set(done)].filter((id) => !useProgress.getState().done.has(id))
  const fresh = [...new Map(drafts.map(({ id, code }) => [id, code]))].filter(([id, code]) => mine.get(id) !== code)
  pages.forEach(markDone)
  for (const [id, code] of fresh) replaceDraft(id, code)
  return { pages: pages.length, drafts: fresh.length, replaced: fresh.filter(([id]) => mine.has(id)).length }
}
