// A speaker's own demo, as it is stored, exported and linked.
// It can name only built-in servers and made-up callers, so it holds no address, token or code.
import { z } from 'zod'
import { REVISIONS } from '../../host/exchange.ts'
import { KINDS } from '../../host/primitives.ts'
import { CALLERS } from '../../playground/callers.ts'
import { BUILT_IN_SERVERS } from '../../servers/registry.ts'

export const DEMO_LIMITS = { beats: 50, title: 100, notes: 2_000, args: 10_000, bytes: 1_000_000 }

const word = z.string().trim().toLowerCase()
const oneOf = <const Word extends string>(words: readonly Word[]) => word.pipe(z.enum(words))
const title = z.string().max(DEMO_LIMITS.title).default('')
const words = { title, notes: z.string().max(DEMO_LIMITS.notes).default('') }

const DemoBeat = z.discriminatedUnion('is', [
  z.object({ is: z.literal('built-in'), id: word, ...words }),
  z.object({
    is: z.literal('call'),
    server: oneOf(BUILT_IN_SERVERS.map(({ id }) => id)),
    caller: oneOf(CALLERS.flatMap(({ token }) => token ?? [])).optional(),
    revision: oneOf(REVISIONS).optional(),
    transport: oneOf(['memory', 'http']).optional(),
    kind: oneOf(KINDS).default('tool'),
    name: z.string().trim().min(1).max(1_000),
    args: z
      .record(z.string(), z.unknown())
      .refine(
        (args) => JSON.stringify(args).length <= DEMO_LIMITS.args,
        `The arguments are longer than ${DEMO_LIMITS.args.toLocaleString('en')} characters`,
      )
      .default({}),
    ...words,
  }),
  z.object({
    is: z.literal('comparison'),
    question: z.string().trim().min(1).max(1_000),
    show: oneOf(['lanes', 'scores']).default('lanes'),
    ...words,
  }),
])
export type DemoBeat = z.output<typeof DemoBeat>
/** A beat that may leave out the fields that have defaults. */
export type NewBeat = z.input<typeof DemoBeat>

export const Demo = z.object({
  title,
  beats: z.array(DemoBeat).max(DEMO_LIMITS.beats, `A demo has at most ${DEMO_LIMITS.beats} beats`),
})
export type Demo = z.output<typeof Demo>
