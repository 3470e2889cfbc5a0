import type { Exchange, Frame } from '../../host/exchange.ts'
import type { Focus } from './demo.ts'
import { isRecord } from '../../host/json.ts'
import { playground } from '../engines.ts'
import { toggleOverlay, usePresent } from './store.ts'
import { isAction } from '../traffic/rows.ts'

const TEXT_SHOWN = 150
const ITEMS_SHOWN = 2

/** The requests of the beat on stage, and of whatever the speaker has called since. */
export const exchangesOnStage = () =>
  playground.wire
    .all()
    .filter(
      ({ id, kind, method }) => id > usePresent.getState().since && kind === 'request' && !method.endsWith('listen'),
    )

/** Where there are calls, the handshakes and lists before them are left out. */
export function framesOnStage() {
  const exchanges = exchangesOnStage()
  return (exchanges.some(isAction) ? exchanges.filter(isAction) : exchanges)
    .flatMap((exchange) => [exchange.request, exchange.response ?? []].flat().map((frame) => ({ exchange, frame })))
    .sort((a, b) => a.frame.seq - b.frame.seq)
}

/** A step past either end goes back to the beat. */
export function stepFrame(by: number) {
  const frame = usePresent.getState().frame + by
  if (frame < 0 || frame >= framesOnStage().length) toggleOverlay()
  else usePresent.setState({ frame })
}

const only = (mark: string, ...others: string[]): Focus => ({ keep: [mark, ...others], mark })

const REPLIES: Record<string, Focus> = {
  'server/discover': only('result.capabilities', 'result.supportedVersions'),
  'tools/list': { keep: ['result.tools.*.name'], mark: 'result.tools' },
  'prompts/list': { keep: ['result.prompts.*.name'], mark: 'result.prompts' },
  'resources/list': { keep: ['result.resources.*.uri'], mark: 'result.resources' },
  'resources/templates/list': { keep: ['result.resourceTemplates.*.uriTemplate'], mark: 'result.resourceTemplates' },
  'resources/read': { keep: ['result.contents.0.text'], mark: 'result.contents' },
  'tools/call': {
    keep: ['result.structuredContent.summary', 'result.structuredContent.rows.*'],
    mark: 'result.structuredContent',
  },
}

/** The fields to show when the beat names none. */
export function focusOf({ method, status, request }: Exchange, frame: Frame): Focus {
  if (frame === request)
    return method === 'tools/call' ? only('params.arguments', 'params.name') : only('method', 'params.uri')
  if (status === 'tool-error') return only('result.isError', 'result.content.0.text')
  if (status === 'protocol-error') return only('error')
  return REPLIES[method] ?? only('result.resultType')
}

function pick(value: unknown, paths: string[][]): unknown {
  if (typeof value === 'string') return value.length > TEXT_SHOWN ? `${value.slice(0, TEXT_SHOWN)}…` : value
  const whole = paths.some((path) => path.length === 0)
  const child = (each: unknown, ...keys: unknown[]) => {
    const below = whole ? [[]] : paths.filter(([step]) => keys.includes(step)).map((path) => path.slice(1))
    return below.length > 0 ? [pick(each, below)] : []
  }
  if (Array.isArray(value))
    return value.flatMap((item, at) => child(item, String(at), item?.name, at < ITEMS_SHOWN && '*'))
  if (!isRecord(value)) return value
  const kept = Object.entries(value).flatMap(([key, each]) => child(each, key).map((shown) => [key, shown]))
  return Object.fromEntries(kept)
}

/** The frame with all but the envelope and the fields in focus left out, so that it fits a slide. */
export function excerpt({ text }: Frame, { keep }: Focus) {
  const paths = ['jsonrpc', 'id', 'method', ...keep].map((path) => path.split('.'))
  return JSON.stringify(pick(JSON.parse(text), paths))
}
