import { readFile, stat } from 'node:fs/promises'
import { parseArgs } from 'node:util'
import { messageOf } from '../../host/failure.ts'
import { parseUrl } from '../../playground/address.ts'
import { readToken } from '../../playground/token.ts'
import { UsageError, withUsageError } from '../command.ts'
import { loadLiveModel, MODEL_FLAGS, readLive, refuseKeyFlag } from '../live-model.ts'

export const TIMEOUT_SECONDS = 30

export type Options = Awaited<ReturnType<typeof readOptions>>

async function readTaskFile(path: string) {
  const [{ readTasks, refuseLargeFile }, { printable }] = await Promise.all([
    import('../../evals/tasks/format.ts'),
    import('../../evals/review/invisible.ts'),
  ])
  try {
    refuseLargeFile((await stat(path)).size)
    return readTasks(await readFile(path))
  } catch (cause) {
    throw new UsageError(`Could not read ${path}. ${printable(messageOf(cause), 600)}`, { cause })
  }
}

function readTimeout(typed = String(TIMEOUT_SECONDS)) {
  const seconds = Number(typed)
  if (seconds > 0 && seconds <= 1800) return seconds
  throw new UsageError('--timeout must be a number of seconds, above 0 and at most 1800.')
}

/** Everything that can be wrong with the arguments is found here, before any server is started or contacted. */
export async function readOptions(args: string[]) {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const [flags, command] = [args.slice(0, end), args.slice(end + 1)]
  refuseKeyFlag(flags)
  if (flags.some((flag) => /^--token(=|$)/i.test(flag)))
    throw new UsageError('Put the token in MCP_TOKEN. A flag would show it to every user of this computer.')
  const { values, positionals } = parseArgs({
    args: flags,
    allowPositionals: true,
    options: {
      url: { type: 'string' },
      tasks: { type: 'string', multiple: true },
      'allow-writes': { type: 'boolean' },
      timeout: { type: 'string' },
      json: { type: 'boolean' },
      ...MODEL_FLAGS,
    },
  })
  const { url, tasks: [file, another] = [], 'allow-writes': allowWrites = false, json = false } = values
  // What was typed is not repeated, as it may hold a key.
  if (positionals.length > 0 || (url === undefined ? !command[0] : command.length > 0))
    throw new UsageError('Name one server: --url <url>, or its command after --, as in: check -- node server.js')
  if (another !== undefined) throw new UsageError('--tasks takes one file.')
  const live = readLive(values)
  if (file === undefined && (live || allowWrites)) throw new UsageError('--provider and --allow-writes need --tasks.')

  return {
    url: url === undefined ? undefined : withUsageError(() => parseUrl(url).href),
    token: withUsageError(
      () => readToken(process.env.MCP_TOKEN),
      () => ' It is read from MCP_TOKEN.',
    ),
    command,
    allowWrites,
    json,
    timeout: readTimeout(values.timeout),
    tasks: file === undefined ? undefined : await readTaskFile(file),
    live,
    model: live && (await loadLiveModel(live)),
  }
}
