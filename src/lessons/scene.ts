import type { ExperimentId } from '../evals/experiments/claims.ts'
import type { Revision, TransportKind } from '../host/exchange.ts'
import type { ExchangeTab } from '../ui/labels.ts'

/** Somewhere in Explore. A scene resets whatever it leaves out; a step keeps it as it is. */
export interface ExploreTarget {
  server?: 'monsters' | 'sql' | 'weather' | 'mine'
  /** The switch on the generic server. */
  naive?: boolean
  revision?: Revision
  transport?: TransportKind
  caller?: 'guest' | 'demo-viewer' | 'demo-editor' | 'demo-admin' | 'demo-other-tenant' | 'not-a-real-token'
  tool?: string
  /** A URI, or a template whose blanks are in `args`. */
  resource?: string
  prompt?: string
  args?: Record<string, unknown>
}

/** How the page is set up. Plain data, in which any text may hold `{{placeholders}}`. It runs nothing. */
export type Scene =
  | ({ view: 'explore' | 'build'; mode?: 'form' | 'json'; panel?: 'wire' | 'logs' } & ExploreTarget)
  /** `question` is the id of a golden task, which is graded, or else the words to ask. */
  | { view: 'compare'; tab?: 'question' | 'choose'; question?: string; model?: 'scripted' | 'you' }
  | { view: 'evals'; tab?: 'golden' | 'safety' | 'review' }

/** Something that a visitor could do, as plain data. `say` replaces the description that is made from it. */
export type Step = { say?: string } & (
  | { do: 'show'; scene: Scene }
  /** Connects afresh, so that the handshake and the lists cross the wire. */
  | ({ do: 'connect' } & ExploreTarget)
  /** Calls the tool, reads the resource or gets the prompt. */
  | ({ do: 'call' } & ExploreTarget)
  /** Opens the latest exchange with this method in Traffic. A trace is on `insideTab`. */
  | { do: 'inspect'; method: string; tab?: ExchangeTab }
  | { do: 'reset' }
  /** Runs Compare on both servers. As `you`, the script's moves are made by hand. Writes are allowed. */
  | { do: 'compare'; model: 'scripted' | 'you'; question?: string }
  /** All five, unless told. */
  | { do: 'experiments'; ids?: ExperimentId[] }
  | { do: 'suite'; suite: 'golden' | 'safety' }
  /** Runs the code in the editor. */
  | { do: 'run' }
  | { do: 'download' }
)
