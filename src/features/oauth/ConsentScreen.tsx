import { useEffect, useId, useRef, useState } from 'react'
import type { Consent } from '../../servers/oauth/authorization-server.ts'
import { OAUTH_LABELS } from './labels.ts'

const SCOPES: Record<string, string> = {
  viewer: 'read your team’s sightings',
  editor: 'record sightings',
  admin: 'delete sightings',
}

export function ConsentScreen({ screen, onAnswer }: { screen: Consent; onAnswer: (account?: string) => void }) {
  const { client, redirectUri, resource, scopes, accounts } = screen
  const [account, setAccount] = useState('emil')
  const titleId = useId()
  const form = useRef<HTMLFormElement>(null)
  useEffect(() => form.current?.focus(), [])
  const atMonsters = resource.startsWith('https://monsters.')

  return (
    <form
      ref={form}
      className="notice oauth-consent"
      data-tone="warn"
      tabIndex={-1}
      aria-labelledby={titleId}
      onSubmit={(event) => (event.preventDefault(), onAnswer(account))}
    >
      <h3 id={titleId}>Let {client} act for you?</h3>
      <p>
        At <code>{resource}</code>, as{' '}
        {scopes.map((scope, index) => (
          <span key={scope}>
            {index > 0 && ' and '}
            <code>{scope}</code>
            {atMonsters && ` (${SCOPES[scope]})`}
          </span>
        ))}
        .
      </p>
      <div className="row">
        <label className="row">
          Account
          <select value={account} onChange={({ target }) => setAccount(target.value)}>
            {accounts.map(({ id, role, tenant }) => (
              <option key={id} value={id}>
                {id} · {role} · {tenant}
              </option>
            ))}
          </select>
        </label>
        <button className="button primary">{OAUTH_LABELS.allow}</button>
        <button className="button" type="button" onClick={() => onAnswer()}>
          Deny
        </button>
      </div>
      <p className="small muted">
        You will be sent back to {new URL(redirectUri).host}. This authorization server is made for teaching, and asks
        for no password.
      </p>
    </form>
  )
}
