import { create } from 'zustand'
import { BUILT_IN_SERVERS, serverLabel } from '../../servers/registry.ts'
import { useTokenizer, ensureTokenizer } from '../models/tokenizer.ts'
import { messageOf } from '../../host/failure.ts'
import { experimentsEnded, runExperiments, useExperiments } from '../experiments/store.ts'
import { formatCount } from '../../ui/format.ts'
import { requestFor, primitivesIn } from '../../host/primitives.ts'
import { fetchOfflineCopy } from '../offline/store.ts'
import { playground } from '../engines.ts'
import { ensureIntactData } from './data.ts'
import { experimentsInScript, unmeasuredExperiments } from './play.ts'
import { script } from './script.ts'
import { tryAttack } from '../../evals/safety/host/run.ts'
import { LOBBY, startJob } from './store.ts'

export const CHECKS = ['Postgres', 'Servers', 'Views and tokenizer', 'Offline copy', 'Verdict'] as const
type Check = (typeof CHECKS)[number]
type Finding = { is: 'checking' } | { is: 'ready' | 'failed'; detail: string }

export const usePreflight = create<Partial<Record<Check, Finding>>>(() => ({}))

async function checkPostgres() {
  await ensureIntactData()
  const [row] = await playground.db.query<{ count: number }>('SELECT count(*)::int AS count FROM monsters')
  return `Answers, with ${row?.count} monsters`
}

/** Calls the first tool that the server lists, with its own first example. */
async function checkServer({ id: server }: { id: string }) {
  const connection = await playground.connect({ server })
  try {
    const [tool] = primitivesIn(await connection.list())
    const reply = tool && (await connection.request(requestFor(tool, tool.examples[0]?.arguments ?? {})))
    if (reply?.is !== 'tool' || reply.result.isError) throw new Error(`${serverLabel(server)} gave no answer.`)
  } finally {
    await connection.close()
  }
}

async function checkServers() {
  playground.forgetCalls()
  const servers = BUILT_IN_SERVERS.filter(({ compareOnly }) => !compareOnly)
  await Promise.all(servers.map(checkServer))
  // The attacks bring a server of their own. This one needs no lease, so it takes no time.
  if (script().beats.some(({ show }) => show === 'attack'))
    await tryAttack(playground, { attack: 'changed', defended: true }, {}, ({ delivered }) => {
      if (delivered === 0) throw new Error('The server for the attacks gave no answer.')
    })
  return `All ${servers.length} list and answer`
}

async function checkOfflineCopy() {
  const copy = await fetchOfflineCopy()
  if (copy.is === 'complete') return 'Complete'
  throw new Error('advice' in copy ? copy.advice : 'It is not complete.')
}

async function measureVerdict(signal: AbortSignal) {
  await experimentsEnded()
  signal.throwIfAborted()
  const needed = experimentsInScript()
  if (needed.length === 0) return 'This demo shows none'
  const left = () => unmeasuredExperiments().filter((id) => needed.includes(id))
  await runExperiments(left(), { brief: true })
  const [missing] = left()
  if (!missing) return `${formatCount(needed.length, 'experiment')} measured`
  const activity = useExperiments.getState().activity[missing]
  throw new Error(activity?.is === 'failed' ? activity.message : 'The experiments were stopped.')
}

/** `loadViews` downloads the lazily loaded code. Starting the demo cancels the remaining checks. */
export function runPreflight(loadViews: () => Promise<unknown>) {
  usePreflight.setState({}, true)
  startJob({ at: LOBBY, status: 'cued' }, async (signal) => {
    async function check(name: Check, run: () => Promise<string>) {
      if (signal.aborted) return
      const report = (finding?: Finding) => usePreflight.setState({ [name]: finding })
      const cancel = () => report()
      signal.addEventListener('abort', cancel)
      report({ is: 'checking' })
      const finding = await run().then<Finding, Finding>(
        (detail) => ({ is: 'ready', detail }),
        (error: unknown) => ({ is: 'failed', detail: messageOf(error) }),
      )
      signal.removeEventListener('abort', cancel)
      if (!signal.aborted) report(finding)
    }

    await check('Postgres', checkPostgres)
    await check('Servers', checkServers)
    // Not awaited: a slow network must not hold up the first beat.
    void check('Offline copy', checkOfflineCopy)
    void check('Views and tokenizer', async () => {
      await Promise.all([loadViews(), ensureTokenizer()])
      if (useTokenizer.getState().failed) throw new Error('The tokenizer could not be downloaded.')
      return 'Loaded'
    })
    void check('Verdict', () => measureVerdict(signal))
  })
}
