import { useState } from 'react'
import { endpointOf } from '../../connections/sign-in/in-browser.tsx'
import { useHost } from '../../connections/store.ts'
import { connectToUrl, disconnectFromUrl, typeUrl, useRemote } from '../remote.ts'
import { UrlFields } from './UrlFields.tsx'

export default function ConnectForm() {
  const { url, connecting } = useRemote()
  const [token, setToken] = useState('')
  const listed = useHost((host) => host.servers[host.remote])
  return (
    <>
      <div className="panel-head">
        <h2>Connect to a URL</h2>
      </div>
      <form
        className="panel-body stack connect-form"
        onSubmit={(event) => {
          event.preventDefault()
          if (!connecting) void connectToUrl(endpointOf(url, token))
        }}
      >
        <UrlFields
          url={{ value: url, readOnly: connecting, onChange: ({ target }) => typeUrl(target.value) }}
          token={{ value: token, onChange: ({ target }) => setToken(target.value) }}
        />
        <div className="row">
          <button className="button primary">{connecting ? 'Connecting…' : 'Connect'}</button>
          {connecting && (
            <button type="button" className="button" onClick={disconnectFromUrl}>
              Cancel
            </button>
          )}
        </div>
        {listed?.is === 'failed' ? (
          <p className="notice small" data-tone="danger" role="alert">
            <strong>Could not connect.</strong> {listed.message}
          </p>
        ) : (
          <p className="muted small">
            If the server asks for OAuth, you can sign in. A token stays in this tab’s memory, goes only to this
            address, and is left out of exports. Neither it nor the address is ever put in a link.
          </p>
        )}
      </form>
    </>
  )
}
