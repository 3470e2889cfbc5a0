import { REVISIONS } from '../../host/exchange.ts'
import { isRecord, parseJson } from '../../host/json.ts'
import type { Place, Side } from './store.ts'
import { LinkError, oneOf, type Link } from '../router/link.ts'
import { KINDS } from '../../host/offers.ts'

function parseObject(text: string) {
  const value = parseJson(text)
  return isRecord(value) ? value : undefined
}

const compact = (json: string) => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1')

export function readPlace(params: Link['params'], sides: readonly Side[]): Place {
  const place: Place = { revision: oneOf('revision', params.revision ?? REVISIONS[0], REVISIONS) }
  if (params.transport !== undefined)
    place.transport = oneOf('transport', params.transport, ['memory', 'http'] as const)
  const [kind, another] = KINDS.filter((kind) => params[kind]?.trim())
  if (another) throw new LinkError(`It names both a ${kind} and a ${another}.`)
  place.server = params.server === undefined ? kind && sides[0] : oneOf('server', params.server, sides)
  if (kind) place[kind] = params[kind]?.trim()

  const text = params.args?.trim()
  if (!text) return place
  if (!kind) throw new LinkError('It has args, but names no tool, resource or prompt.')
  const args = parseObject(text)
  if (!args) throw new LinkError('Its args are not a JSON object. Was the end of the link cut off?')
  // Parsing rounds a long number, and then only the text is true.
  return { ...place, args: JSON.stringify(args) === compact(text) ? args : text }
}

/** Arguments that could not be opened again, being broken, are left out. */
export const writePlace = ({ server, revision, transport, args, ...names }: Place & { args?: string }) => ({
  ...(server && { server }),
  ...(revision && revision !== REVISIONS[0] && { revision }),
  ...(transport === 'http' && { transport }),
  ...names,
  ...(args && parseObject(args) && { args: compact(args) }),
})
