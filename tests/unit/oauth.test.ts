import { decodeJwt } from 'jose'
import { describe, expect, test } from 'vitest'
import { runStory } from '../../src/playground/oauth/run-story.ts'
import { createAuthorizationServer } from '../../src/servers/oauth/authorization-server.ts'
import { startPlayground } from './playground.ts'

const { playground } = await startPlayground()

async function play(story, { account = 'emil', checksAudience = true } = {}) {
  const steps = []
  const pausedAfter = []
  const screens = []
  const viewer = {
    onStep: (step) => void steps.push(step),
    pause: async () => void pausedAfter.push(steps.length),
    consent: async (screen) => (screens.push(screen), account || undefined),
  }
  const ending = await runStory(playground, { story, checksAudience }, viewer, new AbortController().signal).catch(
    String,
  )
  const hops = steps.map(({ hops }) =>
    hops.map(({ from, to, label, outcome }) => `${from} > ${to} ${label}${outcome ? ` · ${outcome}` : ''}`).join(', '),
  )
  return { steps, hops, pausedAfter, screens, ending }
}

describe('the stories', () => {
  test('a sign-in takes one request at a time, and the token’s tenant reaches Postgres', async () => {
    const { steps, hops, pausedAfter, screens } = await play('sign-in', { account: 'otto' })
    const discovery = ['client > monsters GET metadata · 200', 'client > auth GET metadata · 200']
    expect(hops).toEqual([
      'client > monsters server/discover · 401',
      ...discovery,
      'client > auth POST /register · 201',
      'client > user a link, user > auth GET /authorize',
      'auth > user redirect, user > client code',
      'client > auth POST /token · 200',
      'client > monsters server/discover · 200',
      'client > monsters tools/call · 200',
      '',
      'client > monsters tools/call · 401',
      ...discovery,
      'client > auth POST /token · 200',
      'client > monsters tools/call · 200',
    ])
    expect(pausedAfter).toEqual(steps.slice(1).map((_, index) => index + 1))
    const resource = 'https://monsters.invalid/mcp'
    expect(screens).toMatchObject([{ client: 'MCP Playground', scopes: ['viewer'], resource }])
    expect(steps[6].claims).toMatchObject({ aud: resource, sub: 'otto', tenant: 'south', scope: 'viewer' })
    expect(steps.slice(10, 14)).toMatchObject([{ title: '401: expired' }, {}, {}, { title: 'Refresh' }])
    const [{ count }] = await playground.db.query<any>('SELECT count(*)::int FROM field.sightings', [], {
      tenant: 'south',
    })
    expect(steps.at(-1).fields.summary).toContain(`${count} sightings`)
    expect(playground.logs.of(playground.wire.get(steps.at(-1).exchange))).toMatchObject([{ ok: true }])
  })

  test('after Deny there is no token', async () => {
    const { steps, ending } = await play('sign-in', { account: '' })
    expect(steps.at(-1)).toMatchObject({ fields: { error: 'access_denied' }, claims: undefined })
    expect(ending).toContain('Access was denied')
  })

  test('a step-up asks again, and gives no more than the account holds', async () => {
    const editor = await play('scope')
    expect(editor.screens.map(({ scopes }) => scopes)).toEqual([['viewer'], ['viewer', 'editor']])
    expect(editor.steps.at(-1).fields.summary).toContain('Recorded sighting')
    const viewer = await play('scope', { account: 'vera' })
    expect(viewer.hops.at(-1)).toBe('client > monsters tools/call · 403')
    expect(viewer.ending).toContain('editor')
  })

  test('only the audience check stops another server’s token', async () => {
    expect((await play('audience')).steps.at(-1).title).toBe('401: wrong audience')
    const { steps } = await play('audience', { checksAudience: false })
    expect(steps.at(-1)).toMatchObject({ claims: { aud: 'https://weather.invalid/mcp' } })
    expect(steps.at(-1).fields.summary).toContain('sightings')
  })

  test('a token that is passed through is refused, or else gets around the audit log', async () => {
    const checked = await play('passthrough')
    expect(checked.hops.at(-1)).toBe('client > gateway tools/call · error, gateway > monsters server/discover · 401')
    const { ending } = await play('passthrough', { checksAudience: false })
    expect(ending).toContain('served 2 calls, and the gateway’s audit log holds 1')
  })
})

describe('the authorization server', async () => {
  const [issuer, resource, redirect_uri] = ['https://auth.invalid', 'https://a.invalid/mcp', 'https://app.invalid/back']
  let skipped = 0
  const handle = await createAuthorizationServer({ issuer, resources: [resource], now: () => Date.now() + skipped })
  const post = (path, body) => handle(new Request(issuer + path, { method: 'POST', body }))
  const register = async (uri) => (await post('/register', JSON.stringify({ redirect_uris: [uri] }))).json()
  const { client_id } = await register(redirect_uri)
  const code_verifier = 'v'.repeat(43)
  const digest = await crypto.subtle.digest('SHA-256', Buffer.from(code_verifier))
  const pkce = { code_challenge: Buffer.from(digest).toString('base64url'), code_challenge_method: 'S256' }
  const common = { client_id, redirect_uri, resource }

  const authorize = (changes = {}) =>
    handle(
      new Request(
        `${issuer}/authorize?${new URLSearchParams({ ...common, ...pkce, response_type: 'code', state: 's', ...changes })}`,
      ),
    )
  const redirectOf = (response) => Object.fromEntries(new URL(response.headers.get('location')).searchParams)
  async function newCode() {
    const { request } = await (await authorize()).json()
    return redirectOf(await post('/consent', new URLSearchParams({ request, account: 'ada' }))).code
  }
  const token = async (form) => (await post('/token', new URLSearchParams({ ...common, ...form }))).json()
  const redeem = (code, changes = {}) => token({ grant_type: 'authorization_code', code, code_verifier, ...changes })
  const refresh = ({ refresh_token }, changes = {}) => token({ grant_type: 'refresh_token', refresh_token, ...changes })

  test('redirects only to an address that is safe, and exactly as registered', async () => {
    for (const uri of ['javascript:alert(1)', 'http://app.invalid/', 'https://app.invalid/#x', 'nonsense'])
      expect(await register(uri)).toMatchObject({ error: 'invalid_client_metadata' })
    for (const changes of [
      { redirect_uri: `${redirect_uri}/` },
      { redirect_uri: `${redirect_uri}?x` },
      { client_id: 'x' },
    ])
      expect((await authorize(changes)).status).toBe(400)
  })

  test.each([
    [{ code_challenge_method: 'plain' }, 'invalid_request'],
    [{ code_challenge: '' }, 'invalid_request'],
    [{ resource: 'https://b.invalid/mcp' }, 'invalid_target'],
    [{ scope: 'viewer root' }, 'invalid_scope'],
    [{ response_type: 'token' }, 'unsupported_response_type'],
  ])('refuses to authorize %j', async (changes, error) => {
    expect(redirectOf(await authorize(changes))).toMatchObject({ error, state: 's', iss: issuer })
  })

  test('takes a code once, in time, and only with all that it was bound to', async () => {
    const other = await register(redirect_uri)
    for (const changes of [{ code_verifier: 'w'.repeat(43) }, { redirect_uri: issuer }, { client_id: other.client_id }])
      expect(await redeem(await newCode(), changes)).toMatchObject({ error: 'invalid_grant' })
    expect(await redeem(await newCode(), { resource: issuer })).toMatchObject({ error: 'invalid_target' })
    const [old, code] = [await newCode(), ((skipped += 3_600_000), await newCode())]
    expect(await redeem(old)).toMatchObject({ error: 'invalid_grant' })
    const tokens = await redeem(code)
    expect(decodeJwt(tokens.access_token)).toMatchObject({ iss: issuer, aud: resource, sub: 'ada', scope: 'viewer' })
    expect([await redeem(code), await refresh(tokens)]).toMatchObject([
      { error: 'invalid_grant' },
      { error: 'invalid_grant' },
    ])
  })

  test('rotates refresh tokens, and revokes the new one when an old one comes back', async () => {
    const first = await redeem(await newCode())
    expect(await refresh(first, { scope: 'viewer admin' })).toMatchObject({ error: 'invalid_scope' })
    const second = await refresh(first)
    expect(second).toMatchObject({ scope: 'viewer', refresh_token: expect.not.stringContaining(first.refresh_token) })
    expect([await refresh(first), await refresh(second)]).toMatchObject([
      { error: 'invalid_grant' },
      { error: 'invalid_grant' },
    ])
  })
})
