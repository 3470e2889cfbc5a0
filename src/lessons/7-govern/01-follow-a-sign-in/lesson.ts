import type { Activity } from '../../activity.ts'
import { defineLesson } from '../../lesson.ts'

/** Whether a call with a token succeeded after this step of a sign-in had. */
const calledAfter =
  (step: 'token' | 'refresh') =>
  ({ exchanges, calls }: Activity) => {
    const done = exchanges.find(({ oauth, status }) => oauth === step && status === 'ok')
    return calls.some(
      ({ id, status, http }) => done && id > done.id && status === 'ok' && http?.requestHeaders.authorization,
    )
  }

export default defineLesson({
  scene: { view: 'oauth' },
  tasks: {
    signIn: { watch: calledAfter('token') },
    issuer: {
      input: ['challenge', 'resource-metadata', 'register'],
      answers: ({ exchanges }) =>
        exchanges.flatMap(({ oauth, http }) => (http?.body?.includes('"authorization_servers"') ? oauth : [])),
    },
    refresh: { watch: calledAfter('refresh') },
    stepUp: {
      input: 'name',
      answers: ({ exchanges }) =>
        exchanges
          .filter(({ oauth }) => oauth === 'step-up')
          .map(({ http }) => /\bscope="([^"]+)"/.exec(http?.responseHeaders?.['www-authenticate'] ?? '')?.[1]),
    },
  },
  solution: [
    { do: 'oauth', story: 'sign-in' },
    { do: 'oauth', story: 'scope' },
  ],
})
