// Serves server.ts over Streamable HTTP, to callers with a valid token. README.md lists the settings.
import { serve } from '@hono/node-server'
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from '@modelcontextprotocol/server'
import { Hono } from 'hono'
import { cors } from 'hono/cors'
import { serveBothRevisions } from '../../../servers/transports/revisions.ts'
import { createAuth, readSettings } from './lib/auth.ts'
import { callers, readTokenFromRequests } from './lib/caller.ts'
import { loadFactory } from './lib/factory.js'

function refuseToStart(error: Error): never {
  console.error(error.message)
  process.exit(1)
}

async function start() {
  const settings = readSettings(process.env, process.argv.slice(2))
  const { host, port, url, origins } = settings
  const auth = await createAuth(settings)
  readTokenFromRequests()
  const mcp = serveBothRevisions(await loadFactory(), { maxSessions: 1_000 })

  const app = new Hono()
  // Any page that a user opens can send requests here, even to 127.0.0.1. Only local and allowed pages get through.
  app.use(async ({ req }, next) => {
    const refusal =
      hostHeaderValidationResponse(req.raw, [url.hostname, ...localhostAllowedHostnames()]) ??
      (origins.includes(req.header('origin') ?? '')
        ? undefined
        : originValidationResponse(req.raw, localhostAllowedOrigins()))
    return refusal ?? next()
  })
  app.use(cors({ origin: (origin) => origin, exposeHeaders: ['Mcp-Session-Id', 'WWW-Authenticate'] }))
  app.get('/.well-known/*', (c) => auth.metadata(c.req.raw) ?? c.notFound())
  app.all(url.pathname, async ({ req }) => {
    const authInfo = await auth.check(req.raw)
    if (authInfo instanceof Response) return authInfo
    return callers.run(authInfo, () => mcp.fetch(req.raw, { authInfo }))
  })

  serve({ fetch: app.fetch, hostname: host, port, overrideGlobalObjects: false }, () =>
    console.error(`Serving ${url.href} on ${host}, port ${port}.`),
  ).on('error', refuseToStart)
}

await start().catch(refuseToStart)
