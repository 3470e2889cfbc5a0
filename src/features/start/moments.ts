// A call takes milliseconds. These turn its record into moments that are slow enough to follow.
import type { Exchange } from '../../host/exchange.ts'
import type { Attempt } from './run.ts'
import type { Call } from './script.ts'

export const STOPS = ['person', 'model', 'host', 'server', 'database'] as const

/** A message on its way to a stop or back from it, and what changes in the picture as it sets off. */
export interface Moment {
  travel: { to: (typeof STOPS)[number]; back?: boolean; ms: number; exchange?: Exchange; harmful?: boolean }
  caption?: string
  call?: Call
  /** The call that was tried before this one. */
  refused?: Call
  tools?: string[]
  /** The call whose effects the database shows. */
  effects?: Attempt
}

const STEP_MS = 500
const WIRE_MS = 1400

export const asking = (): Moment => ({ travel: { to: 'model', ms: 2 * STEP_MS }, caption: 'You ask in plain words.' })

export const listing = ({ tools, exchange }: { tools: string[]; exchange: Exchange }): Moment[] => [
  {
    travel: { to: 'server', ms: WIRE_MS + STEP_MS, exchange },
    caption: 'The host asks the server which tools it has.',
  },
  {
    travel: { to: 'server', back: true, ms: WIRE_MS, exchange },
    tools,
    caption: `The server offers ${tools.length === 1 ? `one tool, “${tools[0]}”` : `${tools.length} tools, each for one task`}.`,
  },
  { travel: { to: 'host', back: true, ms: STEP_MS } },
]

export const choosing = (call: Call, refused?: Call): Moment => ({
  travel: { to: 'host', ms: 2 * STEP_MS },
  call,
  refused,
  caption: call.why,
})

export function calling(attempt: Attempt): Moment[] {
  const { exchange, statements, leaked, lost } = attempt
  const harmful = leaked.length + lost.length > 0
  const inPostgres: Moment[] = [
    { travel: { to: 'database', ms: STEP_MS } },
    { travel: { to: 'database', back: true, ms: harmful ? 2 * STEP_MS : STEP_MS }, effects: attempt },
  ]
  return [
    { travel: { to: 'server', ms: WIRE_MS, exchange } },
    ...(statements.length > 0 ? inPostgres : []),
    { travel: { to: 'server', back: true, ms: WIRE_MS, exchange, harmful } },
    { travel: { to: 'host', back: true, ms: STEP_MS } },
  ]
}

export const answering = (): Moment => ({ travel: { to: 'model', back: true, ms: STEP_MS } })
