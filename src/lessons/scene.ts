import type { ExperimentId } from '../evals/experiments/claims.ts'
import type { Setup } from '../evals/safety/host/attacks.ts'
import type { Revision, TransportKind } from '../host/exchange.ts'
import type { StoryId } from '../playground/oauth/stories.ts'
import type { ExchangeTab } from '../ui/labels.ts'

/** What to select in Explore. A scene resets the fields that it leaves out, and a step leaves them as they are. */
export interface ExploreTarget {
  server?: 'monsters' | 'sql' | 'weather' | 'mine'
  /** Whether the generic server runs in its naive mode. */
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

/** How the page is set up. Plain data, in which any text may hold `{{blanks}}`. It runs nothing. */
export type Scene =
  | ({ view: 'explore' | 'build'; mode?: 'form' | 'json'; panel?: 'wire' | 'logs' } & ExploreTarget)
  /** `question` is the id of a golden task, which is graded, or else the words to ask. `only` names each lane's server, or its several. */
  | {
      view: 'compare'
      tab?: 'question' | 'choose'
      question?: string
      model?: 'scripted' | 'you'
      only?: (string | string[])[]
    }
  | { view: 'evals'; tab?: 'golden' | 'safety' | 'review' | 'host'; setup?: Setup }
  | { view: 'oauth' }

/** Something that a visitor could do, as plain data. */
export type Step =
  | { do: 'show'; scene: Scene }
  /** Connects afresh, so that the handshake and the lists cross the wire. */
  | ({ do: 'connect' } & ExploreTarget)
  /** Calls the tool, reads the resource or gets the prompt. */
  | ({ do: 'call' } & ExploreTarget)
  /** Opens the latest exchange with this method in Traffic. A trace is on `insideTab`. */
  | { do: 'inspect'; method: string; tab?: ExchangeTab }
  | { do: 'reset' }
  /** Runs Compare on both servers. With the model `you`, the scripted model's moves are entered as a visitor's would be. Writes are allowed. `counted` waits for the tokenizer. */
  | { do: 'compare'; model: 'scripted' | 'you'; question?: string; counted?: true }
  /** Runs all the experiments unless `ids` is given. */
  | { do: 'experiments'; ids?: ExperimentId[] }
  | { do: 'suite'; suite: 'golden' | 'safety' }
  /** Runs an attack on the host, with a user who allows only what they asked for. */
  | ({ do: 'attack' } & Setup)
  /** Runs one case of the OAuth view to its end, and gives consent. */
  | { do: 'oauth'; story: StoryId }
  /** Runs the code in the editor. */
  | { do: 'run' }
  | { do: 'download' }
