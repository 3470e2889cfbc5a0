import { McpServer } from '@modelcontextprotocol/server'
import { createHash, randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { readRecording } from '../../src/features/traffic/recording-file.ts'
import { REVISIONS } from '../../src/host/exchange.ts'
import { createSignIn } from '../../src/host/oauth/sign-in.ts'
import { recordingOf } from '../../src/host/recording.ts'
import { createWireLog } from '../../src/host/wire-log.ts'
import { connectRemote } from '../../src/playground/remote.ts'
import { serveBothRevisions } from '../../src/servers/transports/revisions.ts'

const MCP = 'https://mcp.invalid/mcp'
const POINTER = 'https://mcp.invalid/metadata'
const ISSUER = 'https://issuer.invalid'
const BACK = 'https://page.invalid/back'

/** A protected server and its issuer, as one `fetch`, with a user who consents. `faults` changes any of them. */
function world(faults: any = {}) {
  const secrets: string[] = []
  const secret = () => secrets[secrets.push(randomUUID()) - 1]
  const [grants, tokens] = [new Map(), new Map()]
  const requests: { url: string; text: string }[] = []
  const consents: URLSearchParams[] = []

  const mcp = serveBothRevisions(
    ({ authInfo }) => {
      const server = new McpServer({ name: 'protected', version: '1' })
      server.registerTool('read', {}, () => ({ content: [{ type: 'text', text: `You sent ${authInfo.token}` }] }))
      server.registerTool('write', {}, () => ({ content: [] }))
      return server
    },
    { maxSessions: 10 },
  )

  const refuse = (status, more) =>
    new Response(null, {
      status,
      headers: { 'www-authenticate': `Bearer ${more}, resource_metadata="${faults.pointer ?? POINTER}"` },
    })

  function issue(form: URLSearchParams) {
    const key = form.get('code') ?? form.get('refresh_token')
    const grant = grants.get(key)
    grants.delete(key)
    const hash = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url')
    if (form.has('code')) secrets.push(form.get('code_verifier'))
    if (!grant || form.get('resource') !== MCP || (form.has('code') && hash !== grant.get('code_challenge')))
      return Response.json({ error: 'invalid_grant' }, { status: 400 })
    const [access_token, refresh_token, scope] = [secret(), secret(), faults.granted ?? grant.get('scope')]
    grants.set(refresh_token, grant)
    if (!faults.refusesTokens) tokens.set(access_token, scope)
    return Response.json({ access_token, refresh_token, scope, token_type: 'Bearer' })
  }

  async function fetch(url: URL, init) {
    const text = String(init.body ?? '')
    requests.push({ url: url.href, text: text + JSON.stringify([...new Headers(init.headers)]) })
    if (url.href === faults.unreachable) throw new TypeError('Failed to fetch')
    if (url.href === POINTER)
      return Response.json({ resource: MCP, authorization_servers: [ISSUER], ...faults.resource })
    if (url.href === `${ISSUER}/.well-known/oauth-authorization-server`)
      return Response.json({
        issuer: ISSUER,
        authorization_endpoint: `${ISSUER}/authorize`,
        token_endpoint: `${ISSUER}/token`,
        registration_endpoint: `${ISSUER}/register`,
        response_types_supported: ['code'],
        token_endpoint_auth_methods_supported: ['client_secret_post'],
        authorization_response_iss_parameter_supported: true,
        ...faults.issuer,
      })
    if (url.href === `${ISSUER}/register`)
      return Response.json({ ...JSON.parse(text), client_id: 'c', client_secret: secret() })
    if (url.href === `${ISSUER}/token`) return issue(new URLSearchParams(text))
    if (url.href !== MCP) return new Response(null, { status: 404 })
    const token = new Headers(init.headers).get('authorization')?.slice(7)
    if (!tokens.has(token)) return refuse(401, 'scope="read"')
    if (text.includes('"write"') && !tokens.get(token).includes('write'))
      return refuse(403, 'error="insufficient_scope", scope="write"')
    return mcp.fetch(new Request(url, init), { authInfo: { token, clientId: 'c', scopes: [] } })
  }

  const signIn = createSignIn({
    redirectUri: BACK,
    async authorize({ searchParams }) {
      consents.push(searchParams)
      const code = secret()
      grants.set(code, searchParams)
      const answer = { code, state: searchParams.get('state'), iss: ISSUER, ...faults.redirect }
      return new URL(`${BACK}?${new URLSearchParams(answer)}`)
    },
    ...faults.user,
  })
  const wire = createWireLog()
  let lines = 0
  const connect = (revision: any = REVISIONS[0], url = MCP) =>
    connectRemote(
      wire,
      (revision) => ({ connection: ++lines, server: 'p', revision, transport: 'http' }),
      { url, revision, signIn, fetch },
      {},
    )
  const steps = () => wire.all().flatMap(({ oauth }) => oauth ?? [])
  return { connect, wire, steps, signIn, secrets, requests, consents, tokens, grants }
}

const call = (connection, name, options?) => connection.request({ kind: 'tool', name, args: {} }, options)
const DISCOVERY = ['challenge', 'resource-metadata', 'server-metadata']

describe.each(REVISIONS)('in %s', (revision) => {
  test('signs in, refreshes once for requests refused together, steps up, and shows no secret', async () => {
    const { connect, wire, steps, secrets, requests, consents, tokens } = world()
    const connection = await connect(revision)
    expect(steps()).toEqual([...DISCOVERY, 'register', 'authorize', 'token'])

    tokens.clear()
    const replies = await Promise.all([call(connection, 'read'), call(connection, 'read')])
    expect(replies).toMatchObject([{ result: { content: [{ text: 'You sent ••••' }] } }, { is: 'tool' }])
    expect(steps().filter((step) => step === 'refresh')).toHaveLength(1)

    expect((await call(connection, 'write')).is).toBe('tool')
    expect(steps().slice(-3)).toEqual(['step-up', 'authorize', 'token'])
    expect(consents.map((asked) => asked.get('scope'))).toEqual(['read', 'read write'])
    await connection.close()

    const exported = JSON.stringify(recordingOf(wire))
    for (const secret of secrets) {
      expect(JSON.stringify(wire.all()) + exported).not.toContain(secret)
      const sentTo = new Set(requests.filter(({ text }) => text.includes(secret)).map(({ url }) => url))
      expect(sentTo.size).toBeLessThan(2)
    }
    expect(wire.secrets.showIn(secrets.at(-1))).toBe(true)
    const { exchanges } = await readRecording(new Blob([exported]))
    expect(exchanges.flatMap(({ oauth }) => oauth ?? [])).toEqual(steps())
  })

  test('asks the user once when the token or the scope is still refused', async () => {
    const refusing = world({ refusesTokens: true })
    await expect(refusing.connect(revision)).rejects.toThrow('401 to the token that was just issued')
    expect(refusing.consents).toHaveLength(1)

    const stingy = world({ granted: 'read' })
    const reply = await call(await stingy.connect(revision), 'write')
    expect(reply).toMatchObject({ is: 'http-error', status: 403, message: expect.stringContaining('“write”') })
    expect(stingy.consents).toHaveLength(2)
  })
})

test.each([
  [{ redirect: { state: 'another' } }, 'its state is not the one'],
  [{ redirect: { iss: 'https://other.invalid' } }, /issuer/i],
  [{ redirect: { error: 'access_denied' } }, `Access was denied at ${ISSUER}.`],
  [{ redirect: { error: 'invalid_scope', error_description: 'No such scope.' } }, 'invalid_scope. No such scope.'],
  [{ resource: { resource: 'https://other.invalid/mcp' } }, 'does not match'],
  [{ issuer: { issuer: 'https://other.invalid' } }, /issuer/i],
  [{ issuer: { authorization_endpoint: 'javascript:void 0' } }, 'authorization_endpoint'],
  [{ issuer: { authorization_endpoint: 'http://issuer.invalid/authorize' } }, 'Only https'],
  [{ issuer: { token_endpoint: 'http://issuer.invalid/token' } }, 'Only https'],
  [{ issuer: { registration_endpoint: 'http://issuer.invalid/register' } }, 'Only https'],
  [{ issuer: { registration_endpoint: undefined } }, 'does not let clients register'],
  [{ resource: { authorization_servers: ['http://issuer.invalid'] } }, 'Only https'],
  [{ pointer: 'data:application/json,{}' }, 'Only https'],
  [{ unreachable: POINTER }, `${POINTER} (resource metadata)`],
])('stops before the token request: %j', async (faults, message) => {
  const { connect, steps, requests } = world(faults)
  await expect(connect()).rejects.toThrow(message)
  expect(steps()).not.toContain('token')
  expect(requests.filter(({ url }) => !url.startsWith('https:'))).toEqual([])
})

test('takes a client from the user when it can’t register, and asks for consent again when a refresh is refused', async () => {
  const askForClient = async () => ({ client_id: 'mine' })
  const { connect, consents, tokens, grants } = world({ unreachable: `${ISSUER}/register`, user: { askForClient } })
  const connection = await connect()
  tokens.clear()
  grants.clear()
  expect((await call(connection, 'read')).is).toBe('tool')
  expect(consents.map((asked) => asked.get('client_id'))).toEqual(['mine', 'mine'])
})

test('waits before each step, and forgetting stops it there', async () => {
  let reached
  const paused = new Promise((resolve) => (reached = resolve))
  const beforeStep = (step) => step === 'register' && new Promise(() => reached())
  const { connect, steps, signIn } = world({ user: { beforeStep } })
  const connecting = connect()
  await paused
  signIn.forget()
  await expect(connecting).rejects.toThrow('The sign-in was stopped.')
  expect(steps()).toEqual(DISCOVERY)
})

test('a sign-in outlasts its connection, serves no other server, and can be forgotten', async () => {
  const { connect, consents, signIn } = world()
  await (await connect()).close()
  await (await connect(REVISIONS[1])).close()
  expect(consents).toHaveLength(1)
  await expect(connect(REVISIONS[0], 'https://other.invalid/mcp')).rejects.toThrow('another server’s')
  signIn.forget()
  expect(signIn.token()).toBeUndefined()
})
