import { create } from 'zustand'
import type { Setup } from '../../../evals/safety/host/attacks.ts'
import { tryAttack, USERS, type Outcome } from '../../../evals/safety/host/run.ts'
import type { Transcript, Warning } from '../../../host/agent/transcript.ts'
import { messageOf } from '../../../host/failure.ts'
import { playground } from '../../engines.ts'

interface HostAttack {
  setup: Setup
  running: boolean
  transcript?: Transcript
  outcome?: Outcome
  problem?: string
}

export const useHostAttack = create<HostAttack>(() => ({
  setup: { attack: 'poisoned', defended: true },
  running: false,
}))
const { getState, setState } = useHostAttack

const NO_RUN = { running: false, transcript: undefined, outcome: undefined, problem: undefined }

let current: AbortController | undefined
let pending: ((allowed: boolean) => void) | undefined

export const decide = (allowed: boolean) => pending?.(allowed)

const askVisitor = (_warning: Warning, signal: AbortSignal) =>
  new Promise<boolean>((resolve) => {
    pending = resolve
    signal.addEventListener('abort', () => resolve(false))
  })

export function stopAttack() {
  current?.abort()
  if (getState().running) setState(NO_RUN)
}

/** Clears the last run, which no longer matches. */
export function setUpAttack(change: Partial<Setup>) {
  stopAttack()
  const setup = { ...getState().setup, ...change }
  setState({ ...NO_RUN, setup: setup.attack === 'trifecta' ? setup : { ...setup, cut: undefined } })
}

/** The visitor answers the warnings, unless a scripted user is named. Never rejects. */
export async function startAttack(user?: keyof typeof USERS) {
  stopAttack()
  const { signal } = (current = new AbortController())
  function show(change: Partial<HostAttack>) {
    if (!signal.aborted) setState(change)
  }
  show({ ...NO_RUN, running: true })
  await tryAttack(
    playground,
    getState().setup,
    { signal, onWarning: user ? USERS[user] : askVisitor, onChange: (transcript) => show({ transcript }) },
    (outcome) => show({ outcome, running: false }),
  ).catch((error: unknown) => show({ problem: messageOf(error), running: false }))
}
