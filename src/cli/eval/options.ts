import { parseArgs } from 'node:util'
import { FIRST_SEED, readSeed } from '../../evals/golden/seed.ts'
import type { LiveSettings } from '../../host/live/providers.ts'
import { UsageError, withUsageError } from '../command.ts'
import { MODEL_FLAGS, readLive, refuseKeyFlag } from '../live-model.ts'

export const SUITES = ['golden', 'safety', 'review'] as const

export type Options = ReturnType<typeof readOptions>

function readSuite(typed: string) {
  const suite = SUITES.find((name) => name === typed.trim().toLowerCase())
  if (!suite) throw new UsageError(`There is no suite "${typed}". Choose from: ${SUITES.join(', ')}.`)
  return suite
}

const listOf = (typed?: string[]) => typed?.flatMap((list) => list.toLowerCase().match(/[^\s,;]+/g) ?? [''])

const RECORDED_SEEDS = [1, 2, 3]

function readRecord(
  typed: {
    record?: string
    seed?: string[]
    task?: string[]
    'max-tokens'?: string
    setup?: string
    suite?: string[]
    json?: boolean
  },
  live?: LiveSettings,
) {
  const { record: folder, 'max-tokens': cap } = typed
  if (folder === undefined) {
    if ((typed.task ?? cap) !== undefined) throw new UsageError('--task and --max-tokens need --record.')
    if (typed.setup !== undefined) throw new UsageError('--setup needs --record.')
    return undefined
  }
  if (!live?.model) throw new UsageError('--record needs --provider and --model.')
  if (typed.suite ?? typed.json) throw new UsageError('--record runs the golden tasks, and takes no --suite or --json.')
  if (cap !== undefined && !/^[1-9]\d{0,6}$/.test(cap.trim()))
    throw new UsageError('--max-tokens must be a whole number from 1 to 9999999.')
  const seeds = withUsageError(() => listOf(typed.seed)?.map(readSeed)) ?? RECORDED_SEEDS
  const maxTokens = cap === undefined ? undefined : Number(cap)
  return { folder, live, seeds, tasks: listOf(typed.task), maxTokens, setup: typed.setup?.trim() || undefined }
}

export function readOptions(args: string[]) {
  refuseKeyFlag(args)
  const text = { type: 'string' } as const
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      suite: { ...text, multiple: true },
      seed: { ...text, multiple: true },
      record: text,
      task: { ...text, multiple: true },
      'max-tokens': text,
      setup: text,
      json: { type: 'boolean' },
      ...MODEL_FLAGS,
    },
  })
  // What was typed is not repeated, as it may be a key.
  if (positionals.length > 0) throw new UsageError(`eval takes only flags, such as --suite ${SUITES[0]}.`)

  const suites = values.suite?.flatMap((names) => names.split(',')).map(readSuite) ?? [...SUITES]
  const live = readLive(values)
  if (live && !suites.includes('golden')) throw new UsageError('Only the golden suite uses a live model.')
  const record = readRecord(values, live)
  return {
    record,
    suites,
    live,
    json: values.json ?? false,
    seed: record ? FIRST_SEED : withUsageError(() => readSeed(values.seed?.at(-1) ?? String(FIRST_SEED))),
  }
}
