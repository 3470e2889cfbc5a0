import type { AuthInfo } from '@modelcontextprotocol/server'

/** Each role may do all that the roles before it may. */
export const ROLES = ['viewer', 'editor', 'admin'] as const

export const rolesUpTo = (role: Account['role']) => ROLES.slice(0, ROLES.indexOf(role) + 1)

interface Account {
  id: string
  role: (typeof ROLES)[number]
  tenant: string
  email: string
}

/** Made-up accounts, by token. */
export const ACCOUNTS = new Map<string, Account>([
  ['demo-viewer', { id: 'vera', role: 'viewer', tenant: 'north', email: 'vera@example.org' }],
  ['demo-editor', { id: 'emil', role: 'editor', tenant: 'north', email: 'emil@example.org' }],
  ['demo-admin', { id: 'ada', role: 'admin', tenant: 'north', email: 'ada@example.org' }],
  ['demo-other-tenant', { id: 'otto', role: 'admin', tenant: 'south', email: 'otto@example.org' }],
])

/** The gateway holds a made-up token of its own for each account. It is good at this server, and not at the gateway. */
export const gatewayTokenFor = (id: string) => `gateway-for-${id}`

/** A real server would check a signed token here, or ask whoever issued it. */
export async function verifyToken(token: string): Promise<AuthInfo | undefined> {
  const account = ACCOUNTS.get(token) ?? [...ACCOUNTS.values()].find(({ id }) => token === gatewayTokenFor(id))
  if (!account) return undefined
  const { id, role, tenant, email } = account
  return { token, clientId: 'demo', scopes: rolesUpTo(role), extra: { sub: id, tenant, email } }
}

/** Takes the demo tokens. For trying out more users, `demo-viewer.kim` is the viewer kim, of the tenant kim. */
export async function verifyDemoToken(token: string): Promise<AuthInfo | undefined> {
  const [, demo = token, name] = /^(.+)\.(\w+)$/.exec(token) ?? []
  const auth = await verifyToken(demo)
  return auth && name ? { ...auth, token, extra: { sub: name, tenant: name } } : auth
}
