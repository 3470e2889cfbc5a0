// Plays a story with the host's real client, and holds each request back until the viewer has seen the one before.
import type { Connection } from '../../host/connection.ts'
import { createSignIn, type SignIn } from '../../host/oauth/sign-in.ts'
import { describeFailure } from '../../host/read-reply.ts'
import { unlessStopped } from '../../host/unless-stopped.ts'
import type { Consent } from '../../servers/oauth/authorization-server.ts'
import type { Lab, Target } from '../playground.ts'
import { createNetwork, ISSUER, urlOf, type Protected } from './network.ts'
import { claimsOf, pkceStep, stepOf, type SignInStep } from './steps.ts'
import { STORIES, type Actor, type StoryId } from './stories.ts'

export interface StoryOptions {
  story: StoryId
  /** Whether the domain server checks a token's audience. */
  checksAudience: boolean
}

export interface Viewer {
  onStep(step: SignInStep): void
  /** Resolves when the next step may begin. */
  pause(): Promise<void>
  /** Resolves with the account that allows it, or undefined to deny it. */
  consent(screen: Consent): Promise<string | undefined>
}

/** Resolves with the story's conclusion, or rejects with what cut it short. */
export async function runStory(lab: Lab, options: StoryOptions, viewer: Viewer, signal: AbortSignal) {
  const { wire } = lab
  const network = await createNetwork(lab, options)
  const opened: Connection[] = []
  let reportedUpTo = wire.totals.lastId
  let unseen = false
  let hurrying = false

  const unreported = () => wire.all().filter(({ id, transport }) => id > reportedUpTo && transport === 'http')

  function show(step: SignInStep) {
    viewer.onStep({ ...step, claims: claimsOf(signIn.token()) })
    unseen = true
  }

  function report() {
    const [exchange, ...later] = unreported()
    const passedOn = later.findLast(({ client }) => client)
    reportedUpTo = wire.totals.lastId
    if (exchange) show(stepOf(exchange, passedOn))
  }

  async function waitForViewer() {
    signal.throwIfAborted()
    if (unseen && !hurrying) await unlessStopped(viewer.pause(), signal)
    unseen = false
  }

  async function beforeStep() {
    report()
    await waitForViewer()
    // What crossed the wire during the pause was another view's.
    reportedUpTo = wire.totals.lastId
  }

  /** Does what the user's browser would. */
  async function authorize(url: URL) {
    const [exchange] = unreported()
    let response = await network.toIssuer(url)
    if (exchange) show(pkceStep(exchange))
    await waitForViewer()
    if (response.ok) {
      const screen = (await response.json()) as Consent
      const account = await unlessStopped(viewer.consent(screen), signal)
      const body = new URLSearchParams({ request: screen.request, ...(account && { account }) })
      response = await network.toIssuer(`${ISSUER}/consent`, { method: 'POST', body })
    }
    return new URL(response.headers.get('location')!)
  }

  const signIn = createSignIn({ redirectUri: 'https://playground.invalid/callback', authorize, beforeStep })

  /** Also pauses before the client repeats a request that was refused. */
  const paced: SignIn = {
    ...signIn,
    at(server) {
      const { token, send } = signIn.at(server)
      return { token, send: (once, stopped) => send(() => beforeStep().then(once), stopped) }
    },
  }

  async function connect(server: Protected, credentials: Pick<Target, 'signIn' | 'token'>) {
    const fetch = network.fetchFor(server, () => connection.info.connection)
    const connection: Connection = await lab
      .deploy()
      .connect({ server, url: urlOf(server).href, fetch, ...credentials })
    opened.push(connection)
    return connection
  }

  const actor: Actor = {
    monster: lab.catalog.monsters[0]?.name ?? '',
    skip: network.skip,
    logged: network.logged,
    async signIn(server, pace) {
      hurrying = !pace?.stepByStep
      return connect(server, { signIn: paced }).finally(() => (hurrying = false))
    },
    async reuseToken(server) {
      await beforeStep()
      return connect(server, { token: signIn.token() }).catch((error: unknown) => {
        if (unreported()[0]?.http?.status !== 401) throw error
        return undefined
      })
    },
    async call(connection, name, args) {
      await beforeStep()
      const reply = await connection.request({ kind: 'tool', name, args }, { signal })
      if (!('result' in reply)) throw new Error(describeFailure(reply))
      if (reply.result.isError) throw new Error(`${name} answered with an error.`)
    },
    async tell(title, text) {
      await beforeStep()
      show({ title, text, hops: [], fields: {} })
    },
  }

  signal.addEventListener('abort', signIn.forget)
  try {
    return await STORIES[options.story](actor)
  } finally {
    if (!signal.aborted) report()
    await Promise.all(opened.map((connection) => connection.close()))
  }
}
