import type { Caller } from '../toolkit/tool.ts'

/** Made-up accounts, by token. A real server would verify a signed token instead. */
export const ACCOUNTS = new Map<string, Caller>([
  ['demo-viewer', { id: 'vera', role: 'viewer', tenant: 'north', email: 'vera@example.org' }],
  ['demo-editor', { id: 'emil', role: 'editor', tenant: 'north', email: 'emil@example.org' }],
  ['demo-admin', { id: 'ada', role: 'admin', tenant: 'north', email: 'ada@example.org' }],
  ['demo-other-tenant', { id: 'otto', role: 'admin', tenant: 'south', email: 'otto@example.org' }],
])
