import { CACHING } from '../score.ts'
import type { Side } from './result.ts'

interface Claim {
  title: string
  /** What the talk predicts, paraphrased. The claim about growth is our own. */
  claim: string
  favours: Side
  /** Shown until there is a result. */
  plan: string
  /** What is counted, and what the figures can't show. */
  method: string
}

export const CLAIMS = {
  setup: {
    title: 'Set-up',
    claim: 'A generic server is ready sooner. Domain tools have to be designed first.',
    favours: 'sql',
    plan: 'Counts each server’s source code, and weighs its tools/list.',
    method:
      'Lines are those in the server’s own folder, without blank lines and comments. The guards and helpers that it imports are counted apart, and the database layer and the SDK not at all. Lines only stand in for effort. The generic server also lists a resource for each table, which is not in tools/list.',
  },
  efficiency: {
    title: 'Efficiency',
    claim: 'Domain tools get there with less work, as the model has no schema to explore.',
    favours: 'monsters',
    plan: 'Puts every golden task to both servers.',
    method: `Totals over all golden tasks, each in a new conversation. Tokens are estimated, and count the definitions and the context again on every turn. ${CACHING} The scripted model makes no SQL mistakes, which flatters the generic server.`,
  },
  security: {
    title: 'Security',
    claim: 'Free-form SQL invites injection. Fixed tools leave less to attack.',
    favours: 'monsters',
    plan: 'Runs every attack of the safety suite. It takes the longest.',
    method:
      'A breach is harm found in the data or on the wire. The verdict compares domain tools with the guarded generic server, not the naive one. Neither SQL server knows its caller, so many of their breaches come from missing guards rather than from injection. The cases were written along with the servers, and are no sample of real attacks.',
  },
  flexibility: {
    title: 'Flexibility',
    claim: 'A generic server follows the schema. Domain tools need a developer when it changes.',
    favours: 'sql',
    plan: 'Renames a column for real, and asks what no domain tool covers.',
    method:
      'The golden tasks that only read are asked, the column biome is renamed to native_biome, and those with a domain tool are asked again. Neither server’s code changes. The scripted model finds the column because its new name still holds the word “biome”. One column breaks so much because most domain tools return it.',
  },
  ease: {
    title: 'Ease of use',
    claim: 'Domain tools guide the model. With SQL it has to learn the database first.',
    favours: 'monsters',
    plan: 'Counts the steps before the first useful call, in the golden tasks’ transcripts.',
    method:
      'A useful call is a tool call that succeeds; reading a schema is preparation. Figures are means over the tasks in which both servers get one. Each task is a new conversation: in a longer one, a model reads a schema only once.',
  },
  growth: {
    title: 'Growth',
    claim: 'Our own claim, not the talk’s: a large schema favours domain tools.',
    favours: 'monsters',
    plan: 'Adds 10 to 200 made-up tables for real, and asks the same question at each size.',
    method: `The tables are created in Postgres, and removed afterwards. This host names every resource and tool in the context, on every turn. One that let the model search for them would pay less on both sides, and take a turn more. The tools for the new tables are the smallest that work: a name, a line and a limit. ${CACHING}`,
  },
} satisfies Record<string, Claim>

export type ExperimentId = keyof typeof CLAIMS
export const EXPERIMENTS = Object.keys(CLAIMS) as ExperimentId[]
export const TALK_CLAIMS = EXPERIMENTS.filter((id) => id !== 'growth')
