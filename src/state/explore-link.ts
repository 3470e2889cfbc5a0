import { REVISIONS } from '../host/exchange.ts'
import type { Place, Side } from './explore.ts'
import { LinkError, oneOf, type Link } from './link.ts'
import { isRecord, KINDS } from './offers.ts'

function parseObject(text: string) {
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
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
