import { create } from 'zustand'
import { connectAgent } from '../../evals/golden/attempt.ts'
import type { Transcript } from '../../host/agent/transcript.ts'
import { messageOf } from '../../host/failure.ts'
import { MY_SERVER } from '../../servers/registry.ts'
import { askUser } from '../connections/elicitation.ts'
import { targetOf } from '../connections/store.ts'
import { playground } from '../engines.ts'
import { chosenModel } from '../models/store.ts'

interface Ask {
  question: string
  running: boolean
  /** The label of the model that the transcript is from. */
  model?: string
  transcript?: Transcript
}

export const useAsk = create<Ask>(() => ({ question: '', running: false }))
const { getState, setState } = useAsk

let asking: AbortController | undefined
let pending: ((allowed: boolean) => void) | undefined

export const setQuestion = (question: string) => setState({ question })
export const decide = (allowed: boolean) => pending?.(allowed)

const approve = (_about: unknown, signal: AbortSignal) =>
  new Promise<boolean>((resolve) => {
    pending = resolve
    signal.addEventListener('abort', () => resolve(false))
  })

/** Puts the question to the chosen model, with the learner's server as it was last run. Each starts afresh. */
export async function ask() {
  const question = getState().question.trim()
  const target = targetOf(MY_SERVER.id)
  if (getState().running || !question || !target) return
  const run = (asking = new AbortController())
  const show = (change: Partial<Ask>) => asking === run && setState(change)
  show({ running: true, model: undefined, transcript: undefined })
  let session: Awaited<ReturnType<typeof connectAgent>> | undefined
  try {
    const model = await chosenModel()
    show({ model: model.label })
    const onChange = (transcript: Transcript) => void show({ transcript })
    session = await connectAgent(playground, target, {
      model,
      approve,
      onWarning: approve,
      askUser: () => askUser(MY_SERVER.label),
      onChange,
    })
    run.signal.onabort = session.agent.stop
    if (!run.signal.aborted) await session.agent.ask(question)
  } catch (error) {
    show({ transcript: { steps: [], phase: { is: 'failed', message: messageOf(error) } } })
  }
  show({ running: false })
  await session?.close()
}

export function stopAsking() {
  asking?.abort()
  setState({ running: false })
}
