import { ACCOUNTS } from '../servers/monsters/accounts.ts'

interface DemoCaller {
  label: string
  token?: string
  wrong?: true
}

/** The callers that a visitor can pick. The guest comes first. */
export const CALLERS: DemoCaller[] = [
  { label: 'Guest' },
  ...[...ACCOUNTS].map(([token, { role, tenant }]) => ({
    label: `${role.replace(/^./, (letter) => letter.toUpperCase())} · ${tenant}`,
    token,
  })),
  { label: 'Wrong token', token: 'not-a-real-token', wrong: true },
]
