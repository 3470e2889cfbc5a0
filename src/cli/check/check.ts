import { review, type Review } from '../../evals/review/review.ts'
import type { TaskResult } from '../../evals/tasks/run.ts'
import { tally } from '../../evals/tasks/tally.ts'
import type { Connection } from '../../host/connection.ts'
import { REVISIONS, type ConnectionInfo, type Revision } from '../../host/exchange.ts'
import { messageOf } from '../../host/failure.ts'
import { createSecrets } from '../../host/secrets.ts'
import { createWireLog } from '../../host/wire-log.ts'
import { unlessStopped } from '../../host/unless-stopped.ts'
import type { Child } from './child.ts'
import { connectChild } from './connect-child.ts'
import type { Options } from './options.ts'

export type Report = Awaited<ReturnType<typeof check>>

const CLOSE_MS = 1000
const TOKEN_NEEDED =
  ' check does not sign in: get an access token for this server from its authorization server, and put it in MCP_TOKEN.' +
  ' Or sign in and review the server in the playground, under Explore, URL.'
const TOKEN_REFUSED = ' Check that the token in MCP_TOKEN has not expired, and was issued for this server’s address.'
/** These hold only our own words, or the user's. */
const OWN_FIELDS = ['format', 'transport', 'id', 'severity', 'why', 'fix', 'status']

/** Gives each wait for the server a time limit, and ends it at once if the server exits or the user interrupts. */
function createDeadline(seconds: number, stopped: AbortSignal) {
  return async <T>(wait: (signal: AbortSignal) => Promise<T>) => {
    stopped.throwIfAborted()
    const late = new AbortController()
    const message = `The server did not answer within ${seconds} s. --timeout gives it longer.`
    const timer = setTimeout(() => late.abort(new Error(message)), seconds * 1000)
    const signal = AbortSignal.any([stopped, late.signal])
    return unlessStopped(wait(signal), signal).finally(() => clearTimeout(timer))
  }
}

/** Reviews the server at a URL or in a child process, then runs the tasks on it. Whatever goes wrong is in the report. */
export async function check(server: string | Child, options: Options, interrupted: AbortSignal) {
  const { token, tasks, model, live, allowWrites } = options
  const child = typeof server === 'string' ? undefined : server
  const wire = createWireLog()
  const exit = new AbortController()
  void child?.exited.then((how) => exit.abort(new Error(how)))
  const inTime = createDeadline(options.timeout, AbortSignal.any([interrupted, exit.signal]))

  let connections = 0
  const transport = child ? 'memory' : 'http'
  const newLine = (revision: Revision): ConnectionInfo => ({
    connection: ++connections,
    server: 'server',
    revision,
    transport,
  })
  async function connect() {
    if (typeof server !== 'string') return connectChild(wire, newLine, server)
    const { connectRemote } = await import('../../playground/remote.ts')
    return connectRemote(wire, newLine, { url: server, token, revision: REVISIONS[0] }, {}, options.timeout * 1000)
  }

  let opened: Connection | undefined
  let reviewed: Review | undefined
  let results: TaskResult[] | undefined
  let problem: string | undefined
  try {
    const direct = (opened = await inTime(connect))
    const connection: Connection = {
      ...direct,
      list: (again) => inTime(() => direct.list(again)),
      request: (request) =>
        inTime((signal) => direct.request(request, { signal })).catch((error: unknown) => ({
          is: 'failed',
          message: messageOf(error),
        })),
    }
    const listing = await connection.list()
    reviewed = review(listing)
    if (tasks) {
      const { runOnConnection } = await import('../../evals/tasks/on-connection.ts')
      results = await runOnConnection(tasks, { connection, listing, wire, model, allowWrites, signal: interrupted })
    }
    exit.signal.throwIfAborted()
  } catch (error) {
    problem = messageOf(exit.signal.aborted ? exit.signal.reason : error)
    // A server may quote its own address in a refusal, and that may hold a key.
    problem = wire.secrets.omitFrom(problem)
    if (wire.all().some(({ http }) => http?.status === 401)) problem += token ? TOKEN_REFUSED : TOKEN_NEEDED
  }
  if (interrupted.aborted) problem = 'The check was interrupted.'
  if (opened) await unlessStopped(opened.close(), AbortSignal.timeout(CLOSE_MS)).catch(() => {})

  const counts = results && tally(results)
  // Raise `version` when a field is removed or changes its meaning.
  const report = {
    format: 'mcp-playground-check',
    version: 1,
    ok: problem === undefined && !reviewed?.counts.error && !counts?.failed,
    transport: child ? 'stdio' : 'http',
    revision: opened?.info.revision,
    model: model?.label,
    problem,
    stderr: problem && child?.stderr().trim() ? child.stderr().trim().split(/\r?\n/).slice(-30) : undefined,
    review: reviewed,
    tasks: results && counts && { counts, results },
  }
  const secrets = createSecrets()
  // A very short token would match ordinary text.
  for (const secret of [token, live?.apiKey]) if (secret && secret.length >= 8) secrets.addToken(secret)
  return secrets.omitFrom(report, OWN_FIELDS)
}
