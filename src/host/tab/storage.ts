// The model's files live in the origin's private file system, apart from the offline copy, so a deploy leaves them be.
import { isRecord, parseJson } from '../json.ts'
import type { Kept } from './files.ts'

export type FileName = 'library.js' | 'engine.wasm' | 'weights.gguf' | 'kept.json'

/** Includes the site's path, since other deployments may share the origin. */
export const folderName = (site: string) => `mcp-playground model ${encodeURIComponent(new URL(site).pathname)}`

export async function openFile(site: string, name: FileName, create = false) {
  const root = await navigator.storage.getDirectory()
  return (await root.getDirectoryHandle(folderName(site), { create })).getFileHandle(name, { create })
}

export const readFile = async (site: string, name: FileName) => (await openFile(site, name)).getFile()

function unlessMissing(error: Error) {
  if (error.name !== 'NotFoundError') throw error
}

export async function readKept(site: string) {
  const file = await readFile(site, 'kept.json').catch(unlessMissing)
  const kept = file && parseJson(await file.text())
  return isRecord(kept) && kept.format === 1 ? (kept as unknown as Kept) : undefined
}

export async function removeFiles(site: string) {
  const root = await navigator.storage.getDirectory()
  await root.removeEntry(folderName(site), { recursive: true }).catch(unlessMissing)
}
