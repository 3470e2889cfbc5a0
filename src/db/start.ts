import { MemoryFS, messages, PGlite, protocol } from '@electric-sql/pglite'
import { parseTar } from 'nanotar'
import { LIMITS } from './database.ts'
import { capFiles, createHeap, type MemoryLimits } from './memory.ts'
import type { Bytes } from './messages.ts'
import { startParams } from './settings.ts'
import type { Unpacked } from './unpack.ts'
import { valueTypes } from './value-types.ts'

export async function start(
  { wasm, files, snapshot }: Unpacked,
  searchPath: string[],
  memory: MemoryLimits,
): Promise<PGlite> {
  const pg = new TunedPGlite({
    pgliteWasmModule: wasm,
    // initdb never runs here, but PGlite downloads it unless it is given some module.
    initdbWasmModule: wasm,
    fsBundle: asBlob(files),
    fs: new SnapshotFS(snapshot, memory),
    startParams: startParams(searchPath),
  })
  await pg.waitReady
  capFiles(pg, `${PGlite.paths.PGDATA}/PG_VERSION`, memory)
  return pg
}

/** A real Blob would send these megabytes to another process and back. PGlite only reads the buffer. */
const asBlob = (bytes: Bytes) => ({ arrayBuffer: async () => bytes.buffer }) as Blob

/** PGlite's `loadDataDir` copies every file twice. Here, each file is a view of the tar. */
class SnapshotFS extends MemoryFS {
  constructor(
    private readonly tar: Bytes,
    private readonly memory: MemoryLimits,
  ) {
    super()
  }

  /** PGlite has no option for the heap's maximum, but lets its file system amend Emscripten's options. */
  override init(...[pg, options]: Parameters<MemoryFS['init']>) {
    return super.init(pg, { ...options, wasmMemory: createHeap(this.memory) })
  }

  override async initialSyncFs() {
    const { FS } = this.pg!.Module
    const { PGDATA } = PGlite.paths
    FS.mkdirTree(PGDATA)
    for (const { name, type, data = new Uint8Array() } of parseTar(this.tar)) {
      if (type === 'directory') FS.mkdirTree(`${PGDATA}/${name}`)
      else FS.createDataFile(PGDATA, name, data, true, true, true)
    }
  }
}

class TunedPGlite extends PGlite {
  /** `query` gets its rows from here. PGlite's own version collects them without limit. */
  override async execProtocolStream(request: Uint8Array) {
    const parser = new protocol.Parser()
    const responses: messages.BackendMessage[] = []
    let bytesLeft = LIMITS.serverResultBytes
    await this.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData(bytes) {
        bytesLeft -= bytes.length
        if (bytesLeft >= 0) parser.parse(bytes.slice(), (response) => responses.push(response))
      },
    })
    if (bytesLeft < 0) throw new Error(`The result is larger than ${LIMITS.serverResultBytes / 1e6} MB. Add a LIMIT.`)
    const error = responses.find((response) => response instanceof messages.DatabaseError)
    if (error) throw error
    return responses
  }

  /** Skips the query with which PGlite looks up its array types at every start. */
  override async _initArrayTypes() {
    const { serializers, parsers } = valueTypes()
    Object.assign(this.serializers, serializers)
    Object.assign(this.parsers, parsers)
  }
}
