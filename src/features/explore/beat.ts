import { serverInfo } from '../../servers/registry.ts'
import { initialArgs } from '../../ui/form/initial-args.ts'
import { readArgs } from '../../ui/form/read-args.ts'
import { settingsFor } from '../connections/store.ts'
import type { NewBeat } from '../demo/format.ts'
import { currentPrimitive, draftOf, serverOf, useExplore } from './store.ts'

/** The call that the form would send, as a beat of a demo. */
export function callAsBeat() {
  const state = useExplore.getState()
  const server = serverOf(state)
  if (serverInfo(server).kind !== 'built-in') throw new Error('Only a call to a built-in server is safe to pass on.')
  const primitive = currentPrimitive()
  if (!primitive) throw new Error('This server has listed nothing to call.')
  const { kind, name, schema } = primitive
  const read = readArgs(schema ? (draftOf(state, primitive) ?? initialArgs(schema)) : '{}')
  if (read.is !== 'ok') throw new Error(read.message)
  const { token: caller, revision, transport } = settingsFor(server)
  return { is: 'call', server, caller, revision, transport, kind, name, args: read.args } satisfies NewBeat
}
