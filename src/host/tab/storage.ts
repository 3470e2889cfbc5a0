// The model's files live in the origin's private file system, apart from the offline copy, so a deploy leaves them be.
import { isRecord, parseJson } from '../json.ts'
import type { Kept, RemoteFile } from './files.ts'

/** `download.sha256` says which download `weights.gguf` is the start of. */
export type FileName = 'library.js' | 'engine.wasm' | 'weights.gguf' | 'download.sha256' | 'kept.json'

/** Only workers have this, so TypeScript's types for a page lack it. */
interface SyncAccessHandle {
  write(bytes: Uint8Array, options: { at: number }): number
  truncate(size: number): void
  close(): void
}

/** Includes the site's path, since other deployments may share the origin. */
export const folderName = (site: string) => `mcp-playground model ${encodeURIComponent(new URL(site).pathname)}`

async function openFile(site: string, name: FileName, create = false) {
  const root = await navigator.storage.getDirectory()
  return (await root.getDirectoryHandle(folderName(site), { create })).getFileHandle(name, { create })
}

export const readFile = async (site: string, name: FileName) => (await openFile(site, name)).getFile()

export async function writeFile(site: string, name: FileName, text: string) {
  await new Blob([text]).stream().pipeTo(await (await openFile(site, name, true)).createWritable())
}

/** What is written through this handle stays, even if the tab is closed halfway. */
export async function openInPlace(site: string, name: FileName) {
  const file = await openFile(site, name, true)
  return (file as unknown as { createSyncAccessHandle(): Promise<SyncAccessHandle> }).createSyncAccessHandle()
}

function unlessMissing(error: Error) {
  if (error.name !== 'NotFoundError') throw error
}

export async function readKept(site: string) {
  const file = await readFile(site, 'kept.json').catch(unlessMissing)
  const kept = file && parseJson(await file.text())
  return isRecord(kept) && kept.format === 1 ? (kept as unknown as Kept) : undefined
}

/** How much of these weights an earlier download has left. */
export async function downloadedBytes(site: string, { sha256 }: RemoteFile) {
  const begun = await readFile(site, 'download.sha256').catch(unlessMissing)
  if ((await begun?.text()) !== sha256) return 0
  return (await readFile(site, 'weights.gguf').catch(unlessMissing))?.size ?? 0
}

export async function removeFiles(site: string) {
  const root = await navigator.storage.getDirectory()
  await root.removeEntry(folderName(site), { recursive: true }).catch(unlessMissing)
}
