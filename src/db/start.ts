import { MemoryFS, PGlite, types } from '@electric-sql/pglite'
import { parseTar } from 'nanotar'
import type { Bytes } from './messages.ts'
import { startParams } from './settings.ts'
import type { Unpacked } from './unpack.ts'

export async function start({ wasm, files, snapshot }: Unpacked, searchPath: string[]): Promise<PGlite> {
  const pg = new FastStartPGlite({
    pgliteWasmModule: wasm,
    // initdb never runs here, but PGlite downloads it unless it is given some module.
    initdbWasmModule: wasm,
    fsBundle: asBlob(files),
    fs: new SnapshotFS(snapshot),
    startParams: startParams(searchPath),
  })
  await pg.waitReady
  return pg
}

/** A real Blob would send these megabytes to another process and back. PGlite only reads the buffer. */
const asBlob = (bytes: Bytes) => ({ arrayBuffer: async () => bytes.buffer }) as Blob

/** PGlite's `loadDataDir` copies every file twice. Here, each file is a view of the tar. */
class SnapshotFS extends MemoryFS {
  constructor(private readonly tar: Bytes) {
    super()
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

/** Each array type that a server can send or receive, with the type of its elements. Postgres never renumbers them. */
const ARRAYS = [
  [1000, types.BOOL],
  [1003, types.TEXT],
  [1005, types.INT2],
  [1007, types.INT4],
  [1009, types.TEXT],
  [1015, types.VARCHAR],
  [1016, types.INT8],
  [1021, types.FLOAT4],
  [1022, types.FLOAT8],
  [1185, types.TIMESTAMPTZ],
  [1231, types.NUMERIC],
  [199, types.JSON],
  [3807, types.JSONB],
] as const

/** Skips the query with which PGlite looks up its array types at every start. */
class FastStartPGlite extends PGlite {
  override async _initArrayTypes() {
    for (const [array, element] of ARRAYS) {
      this.serializers[array] = (value) => types.arraySerializer(value, this.serializers[element], array)
      this.parsers[array] = (text) => types.arrayParser(text, this.parsers[element] ?? String, array)
    }
  }
}
