import type { PGlite } from '@electric-sql/pglite'

// Postgres holds memory in two places: its WebAssembly heap, and its files, which Emscripten keeps in JavaScript arrays.
// Both are capped, so that Postgres sees a failed allocation or a full disk, and reports it as an ordinary error.

export interface MemoryLimits {
  /** What statements work in. At least 128. */
  heapMB: number
  /** Tables, indexes, the write-ahead log, and the temporary files of large sorts. */
  filesMB: number
}

/** Phones kill a tab that uses much more than these together. */
export const DEFAULT_MEMORY: MemoryLimits = { heapMB: 256, filesMB: 192 }

const MB = 2 ** 20
const PAGES_PER_MB = 16
/** The least that PGlite's WebAssembly accepts. Pages that are never touched cost nothing. */
const INITIAL_HEAP_MB = 128
const ENOSPC = 51

export const createHeap = ({ heapMB }: MemoryLimits) =>
  new WebAssembly.Memory({ initial: INITIAL_HEAP_MB * PAGES_PER_MB, maximum: heapMB * PAGES_PER_MB })

/** The parts of Emscripten's in-memory file system that are used here. */
interface FileNode {
  usedBytes?: number
  contents?: Record<string, FileNode>
  node_ops: { setattr(file: FileNode, changes: { size?: number }): void }
  stream_ops: {
    write(stream: { node: FileNode }, bytes: Int8Array, offset: number, length: number, position: number): number
  }
}
interface FileSystem {
  root: FileNode
  lookupPath(path: string): { node: FileNode }
  ErrnoError: new (errno: number) => Error
}

const sizeOf = ({ usedBytes, contents = {} }: FileNode): number =>
  usedBytes ?? Object.values(contents).reduce((sum, child) => sum + sizeOf(child), 0)

/** All files share their operations, so wrapping those of `anyFile` caps them all. `limits` may change later. */
export function capFiles(pg: PGlite, anyFile: string, limits: MemoryLimits) {
  const fs = pg.Module.FS as unknown as FileSystem
  // This misses deletions, so the files are measured again before a write is refused.
  let estimate = sizeOf(fs.root)

  function reserve({ usedBytes = 0 }: FileNode, size = 0) {
    if (size <= usedBytes) return
    const { filesMB } = limits
    estimate += size - usedBytes
    if (estimate > filesMB * MB) estimate = sizeOf(fs.root) + size - usedBytes
    if (estimate > filesMB * MB) throw new fs.ErrnoError(ENOSPC)
  }

  const { node_ops, stream_ops } = fs.lookupPath(anyFile).node
  const [{ setattr }, { write }] = [node_ops, stream_ops]
  node_ops.setattr = (file, changes) => {
    reserve(file, changes.size)
    setattr(file, changes)
  }
  stream_ops.write = (stream, bytes, offset, length, position) => {
    reserve(stream.node, position + length)
    return write(stream, bytes, offset, length, position)
  }
}

/** Postgres's own words for these two errors speak of memory contexts and devices, and give no limit. */
export function explainMemoryError(code: string | undefined, { heapMB, filesMB }: MemoryLimits) {
  if (code === '53200')
    return `Out of memory: the statement needs more than the ${heapMB} MB that Postgres may use here.`
  if (code === '53100')
    return `Out of space: tables and temporary files need more than the ${filesMB} MB that Postgres may use here.`
}
