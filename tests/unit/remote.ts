import { onTestFinished } from 'vitest'
import type { Revision } from '../../src/host/exchange.ts'
import { createWireLog } from '../../src/host/wire-log.ts'
import { connectRemote } from '../../src/playground/remote.ts'

/** Connects our host to a URL, for the length of one test. */
export async function connectUrl(url: string, revision: Revision = '2026-07-28', hooks = {}) {
  const wire = createWireLog()
  let connections = 0
  const newLine = (revision) => ({ connection: ++connections, server: 'url', revision, transport: 'http' as const })
  const connection = await connectRemote(wire, newLine, { url, revision }, hooks)
  onTestFinished(() => connection.close())
  const call = (name, args = {}): Promise<any> => connection.request({ kind: 'tool', name, args })
  const lastCall = () => wire.all().findLast(({ method }) => method === 'tools/call')
  return { ...connection, wire, call, lastCall }
}
