// What the client sets out to do. How each request ends is up to the servers. A story resolves with its conclusion.
import type { Connection } from '../../host/connection.ts'
import type { Protected } from './network.ts'

export type StoryId = keyof typeof STORIES

/** What a story can do. */
export interface Actor {
  /** A monster's name. */
  monster: string
  /** Unless it goes step by step, it stops only for the user's consent. */
  signIn(server: Protected, options?: { stepByStep: boolean }): Promise<Connection>
  /** Shows the token that the client holds to another server. Gives undefined if that server refuses it. */
  reuseToken(server: Protected): Promise<Connection | undefined>
  /** Throws unless the tool succeeds. */
  call(connection: Connection, tool: string, args: Record<string, unknown>): Promise<void>
  /** A step in which nothing crosses the wire. */
  tell(title: string, text: string): Promise<void>
  skip(ms: number): void
  logged: Readonly<Record<Protected, number>>
}

const ONE = { limit: 1 }

async function outliveToken({ call, skip, tell }: Actor, monsters: Connection) {
  await call(monsters, 'listSightings', ONE)
  await tell('Two hours later', 'The playground puts the servers’ clock forward. The token was good for one hour.')
  skip(2 * 3_600_000)
  await call(monsters, 'listSightings', ONE)
}

export const STORIES = {
  async 'sign-in'(actor: Actor) {
    await outliveToken(actor, await actor.signIn('monsters', { stepByStep: true }))
    return 'The client began with only an address, and the MCP server saw nothing but tokens. Now see what can go wrong.'
  },

  async expired(actor: Actor) {
    await outliveToken(actor, await actor.signIn('monsters'))
    return 'A stolen access token soon stops working. Each refresh token works once, so a stolen one gets noticed.'
  },

  async audience({ signIn, reuseToken, call, tell }: Actor) {
    await call(await signIn('weather'), 'getWeather', { city: 'Brest' })
    await tell('The same token, elsewhere', 'The client tries it on Domain tools. Weather has seen it, and could too.')
    const monsters = await reuseToken('monsters')
    if (!monsters) return 'The token is genuine, yet it opens only the server that its audience names.'
    await call(monsters, 'listSightings', ONE)
    return 'You allowed access to Weather, and that token has just read your team’s sightings.'
  },

  async scope({ signIn, call, monster }: Actor) {
    const sighting = { monster, place: 'The consent screen', note: 'Asked for more.', idempotencyKey: 'step-up' }
    await call(await signIn('monsters'), 'recordSighting', sighting)
    return 'The client began with the least that it needed, and you were asked again before it could write.'
  },

  async passthrough({ signIn, reuseToken, call, tell, logged }: Actor) {
    const gateway = await signIn('gateway')
    const answered = await call(gateway, 'monsters_listSightings', ONE).then(
      () => true,
      () => false,
    )
    if (!answered)
      return 'MCP forbids passing a token through. A gateway needs a token of its own for each server behind it.'
    await tell(
      'Around the gateway',
      'If Domain tools takes the gateway’s tokens, whoever holds one can go there directly.',
    )
    const monsters = await reuseToken('monsters')
    if (monsters) await call(monsters, 'listSightings', ONE)
    return `Domain tools served ${logged.monsters} calls, and the gateway’s audit log holds ${logged.gateway}. Any limit that the gateway sets can be skipped in the same way.`
  },
}
