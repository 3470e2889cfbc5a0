// An authorization server, and three servers behind it. Their names are reserved and never resolve: each request goes
// straight to a handler in this page.
import { createMcpHandler } from '@modelcontextprotocol/server'
import { decodeJwt } from 'jose'
import { REVISIONS } from '../../host/exchange.ts'
import { httpChannel } from '../../host/http-channel.ts'
import type { Fetch } from '../../host/recorded-fetch.ts'
import { trustIssuer } from '../../servers/access-tokens.ts'
import { createGateway } from '../../servers/gateway/server.ts'
import type { Observe } from '../../servers/middleware/log-calls.ts'
import { createAuthorizationServer } from '../../servers/oauth/authorization-server.ts'
import { protect, rolesAsScopes } from '../../servers/oauth/protected-resource.ts'
import { readableRequest } from '../channels.ts'
import type { Lab } from '../playground.ts'

export const ISSUER = 'https://auth.invalid'
const SERVERS = ['monsters', 'weather', 'gateway'] as const
export type Protected = (typeof SERVERS)[number]

/** The first call may have to wait for Postgres to download. */
const PATIENCE_MS = 30 * 60_000

export const urlOf = (server: Protected) => new URL(`https://${server}.invalid/mcp`)

export async function createNetwork(lab: Lab, { checksAudience }: { checksAudience: boolean }) {
  let skippedMs = 0
  const now = () => Date.now() + skippedMs
  const resources = SERVERS.map((server) => urlOf(server).href)
  const authorizationServer = await createAuthorizationServer({ issuer: ISSUER, resources, now })
  const toIssuer = (url: string | URL, init?: RequestInit) => authorizationServer(new Request(url, init))
  const trustFor = (resource: URL) => trustIssuer({ issuer: ISSUER, resource, fetch: toIssuer, now })

  const trust = {
    monsters: await trustFor(urlOf('monsters')),
    weather: await trustFor(urlOf('weather')),
    gateway: await trustFor(urlOf('gateway')),
  }
  // A fault on purpose: it expects whichever audience the token names.
  if (!checksAudience)
    trust.monsters.verifier = {
      verifyAccessToken: async (token) =>
        (await trustFor(new URL(String(decodeJwt(token).aud)))).verifier.verifyAccessToken(token),
    }

  const deployment = lab.deploy({ adjust: rolesAsScopes })
  const services = {
    monsters: await deployment.serviceOf('monsters'),
    weather: await deployment.serviceOf('weather'),
    gateway: createGateway({
      servers: ['monsters'],
      verify: (token) => trust.gateway.verifier.verifyAccessToken(token),
      listMs: PATIENCE_MS,
      callMs: PATIENCE_MS,
      // A fault on purpose: it passes its caller's token on.
      async connect(server, caller) {
        const connection = deployment.nextConnection()
        const line = { connection, client: 'gateway', server, revision: REVISIONS[0], transport: 'http' } as const
        const fetch = fetchFor('monsters', () => connection)
        return (await httpChannel(lab.wire, line, { url: urlOf('monsters'), token: caller?.token, fetch })).transport
      },
    }),
  }

  const logged = { monsters: 0, weather: 0, gateway: 0 }

  /** The `fetch` of one client. `connection` tells which exchanges the server's log lines belong to. */
  function fetchFor(server: Protected, connection: () => number): Fetch {
    const observe: Observe = (entry) => {
      logged[server]++
      lab.logs.add(server, connection(), entry)
    }
    const mcp = createMcpHandler(() => services[server].open({ observe }))
    const handle = protect(mcp, urlOf(server), trust[server])
    return (url, init) => (url.origin === ISSUER ? toIssuer(url, init) : handle(readableRequest(url, init)))
  }

  return {
    fetchFor,
    toIssuer,
    /** How many calls each server has logged. */
    logged: logged as Readonly<typeof logged>,
    /** Puts the clock of all these servers forward. */
    skip: (ms: number) => void (skippedMs += ms),
  }
}
