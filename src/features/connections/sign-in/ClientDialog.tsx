import type { SyntheticEvent } from 'react'
import type { GivenClient } from '../../../host/oauth/get-token.ts'
import { CopyButton } from '../../../ui/CopyButton.tsx'
import { Dialog } from '../../../ui/Dialog.tsx'
import { verbatim } from '../../../ui/editor/verbatim.ts'
import type { Answers } from './answers.ts'
import './sign-in.css'

interface Props extends Answers<GivenClient> {
  server: string
  issuer: string
  why: string
  redirectUri: string
}

export function ClientDialog({ server, issuer, why, redirectUri, onAnswer, onCancel }: Props) {
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault()
    const { id, secret } = Object.fromEntries(new FormData(event.currentTarget)) as { id: string; secret: string }
    onAnswer({ client_id: id.trim(), client_secret: secret.trim() || undefined })
  }

  return (
    <Dialog title={`Sign in to ${server}`} onClose={onCancel}>
      <form className="stack sign-in-dialog" onSubmit={submit}>
        <p>{why}</p>
        <p>
          You can register a public client at <strong>{issuer.slice(0, 200)}</strong> yourself, with this redirect URI:
        </p>
        <p>
          <code>{redirectUri}</code> <CopyButton text={redirectUri} label="Copy the redirect URI" />
        </p>
        <label>
          Client id
          <input {...verbatim} name="id" required pattern=".*\S.*" />
        </label>
        <label>
          Client secret
          <input name="secret" type="password" autoComplete="off" placeholder="only if it has one" />
        </label>
        <div className="row">
          <button className="button primary">Continue</button>
          <button type="button" className="button" onClick={onCancel}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  )
}
