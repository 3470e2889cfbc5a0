import { create } from 'zustand'
import { messageOf } from '../../host/failure.ts'
import type { StoryOptions, Viewer } from '../../playground/oauth/run-story.ts'
import type { SignInStep } from '../../playground/oauth/steps.ts'
import type { Consent } from '../../servers/oauth/authorization-server.ts'
import { playground } from '../engines.ts'
import { showExchange } from '../traffic/store.ts'

type Phase =
  | { is: 'ready' | 'running' }
  | { is: 'paused'; resume(): void }
  | { is: 'consent'; screen: Consent; answer(account?: string): void }
  | { is: 'ended'; text: string; cutShort?: boolean }

interface OAuth extends StoryOptions {
  phase: Phase
  steps: SignInStep[]
  /** The index of the step on screen. */
  shown: number
}

export const useOAuth = create<OAuth>(() => ({
  story: 'sign-in',
  checksAudience: true,
  phase: { is: 'ready' },
  steps: [],
  shown: -1,
}))

export const NO_WEB_CRYPTO =
  'OAuth needs Web Crypto, which browsers turn off on a page served over plain HTTP, as this one is. Open the playground over HTTPS, or on localhost.'

let run: AbortController | undefined
let stepByStep = true

/** Only these two stories depend on the audience check. */
export const offersAudienceSwitch = (story: OAuth['story']) => story === 'audience' || story === 'passthrough'

/** Stops the story that is under way, and runs nothing. */
export function chooseStory(story: OAuth['story'], checksAudience = true) {
  run?.abort()
  checksAudience ||= !offersAudienceSwitch(story)
  useOAuth.setState({ ...useOAuth.getInitialState(), story, checksAudience })
}

export function showStep(shown: number) {
  useOAuth.setState({ shown })
  const exchange = useOAuth.getState().steps[shown]?.exchange
  if (exchange) showExchange(exchange)
}

/** Without `account`, the consent screen waits for the user. */
async function start(account?: string) {
  const { signal } = (run = new AbortController())
  function setPhase(phase: Phase) {
    if (!signal.aborted) useOAuth.setState({ phase })
  }
  const waitIn = <T>(phaseOf: (done: (value: T) => void) => Phase) =>
    new Promise<T>((resolve) => setPhase(phaseOf((value) => (setPhase({ is: 'running' }), resolve(value)))))

  const viewer: Viewer = {
    onStep(step) {
      if (signal.aborted) return
      useOAuth.setState(({ steps }) => ({ steps: [...steps, step] }))
      showStep(useOAuth.getState().steps.length - 1)
    },
    pause: async () => (stepByStep ? waitIn<void>((resume) => ({ is: 'paused', resume })) : undefined),
    consent: async (screen) => account ?? waitIn<string | undefined>((answer) => ({ is: 'consent', screen, answer })),
  }

  const { story, checksAudience } = useOAuth.getState()
  setPhase({ is: 'running' })
  try {
    if (!crypto.subtle) throw new Error(NO_WEB_CRYPTO)
    const { runStory } = await import('../../playground/oauth/run-story.ts')
    setPhase({ is: 'ended', text: await runStory(playground, { story, checksAudience }, viewer, signal) })
  } catch (error) {
    setPhase({ is: 'ended', text: messageOf(error), cutShort: true })
  }
}

/** Takes one step, or all that are left. */
export function advance(pace: 'step' | 'all') {
  const { phase } = useOAuth.getState()
  stepByStep = pace === 'step'
  if (phase.is === 'ready') void start()
  if (phase.is === 'paused') phase.resume()
}

/** Runs a whole story, in which Emil allows whatever is asked. */
export async function playStory(story: OAuth['story']) {
  chooseStory(story)
  stepByStep = false
  await start('emil')
  const { phase } = useOAuth.getState()
  if (phase.is === 'ended' && phase.cutShort) throw new Error(phase.text)
}
