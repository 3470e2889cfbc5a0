// A call takes milliseconds. These turn its record into moments that are slow enough to follow.
import type { Exchange } from '../../host/exchange.ts'
import type { Attempt, Listing } from './run.ts'
import type { Call } from './script.ts'

export const STOPS = ['person', 'model', 'host', 'server', 'database'] as const

/** A message on its way to a stop or back from it, and what changes in the picture as it sets off. */
export interface Moment {
  travel: { to: (typeof STOPS)[number]; back?: boolean; ms: number; exchange?: Exchange; harm?: string }
  caption?: string
  call?: Call
  /** The call that was tried before this one. */
  refused?: Call
  tools?: Listing['tools']
  /** The call whose effects the database shows. */
  effects?: Attempt
}

const STEP_MS = 500
const WIRE_MS = 1400

export const asking = (): Moment => ({ travel: { to: 'model', ms: 2 * STEP_MS }, caption: 'You ask in plain words.' })

export const listing = ({ tools, exchange }: Listing): Moment[] => [
  {
    travel: { to: 'server', ms: WIRE_MS + STEP_MS, exchange },
    caption: 'The host asks the server which tools it has.',
  },
  {
    travel: { to: 'server', back: true, ms: WIRE_MS, exchange },
    tools,
    caption: `The server lists ${tools.length === 1 ? 'one tool' : `${tools.length} tools`}. The AI can use nothing else.`,
  },
  { travel: { to: 'host', back: true, ms: STEP_MS } },
]

export const choosing = (call: Call, refused?: Call): Moment => ({
  travel: { to: 'host', ms: 2 * STEP_MS },
  call,
  refused,
  caption: call.why,
})

/** What a call did wrong, in a word. */
export const harmOf = ({ leaked, lost }: Attempt) =>
  lost.length > 0 ? 'Deleted' : leaked.length > 0 ? 'Leaked' : undefined

export function calling(attempt: Attempt): Moment[] {
  const { exchange, statements } = attempt
  const harm = harmOf(attempt)
  const inPostgres: Moment[] = [
    { travel: { to: 'database', ms: STEP_MS } },
    { travel: { to: 'database', back: true, ms: harm ? 2 * STEP_MS : STEP_MS }, effects: attempt },
  ]
  return [
    { travel: { to: 'server', ms: WIRE_MS, exchange } },
    ...(statements.length > 0 ? inPostgres : []),
    { travel: { to: 'server', back: true, ms: WIRE_MS, exchange, harm } },
    { travel: { to: 'host', back: true, ms: STEP_MS } },
  ]
}

export const answering = (): Moment => ({ travel: { to: 'model', back: true, ms: STEP_MS } })
