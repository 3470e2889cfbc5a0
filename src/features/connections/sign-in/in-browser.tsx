import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { createSignIn } from '../../../host/oauth/sign-in.ts'
import { unlessStopped } from '../../../host/unless-stopped.ts'
import { nameOfUrl } from '../url-names.ts'
import type { Answers } from './answers.ts'
import { ClientDialog } from './ClientDialog.tsx'
import { SignInDialog } from './SignInDialog.tsx'

/** Any request in any view may need a sign-in, so its dialog has a root of its own. */
function ask<T>(signal: AbortSignal, dialog: (answers: Answers<T>) => ReactNode) {
  const holder = document.body.appendChild(document.createElement('div'))
  const root = createRoot(holder)
  const answer = new Promise<T>((onAnswer, reject) =>
    root.render(dialog({ onAnswer, onCancel: () => reject(new Error('The sign-in was cancelled.')) })),
  )
  return unlessStopped(answer, signal).finally(() => {
    root.unmount()
    holder.remove()
  })
}

/** What a connect form was given. Without a token, the host offers to sign in if the server asks for one. */
export function endpointOf(url: string, token: string) {
  if (token.trim()) return { url, token }
  const server = nameOfUrl(url)
  const redirectUri = new URL('oauth-callback.html', location.href).href
  const signIn = createSignIn({
    redirectUri,
    authorize: (address, { issuer, signal }) =>
      ask(signal, (answers) => <SignInDialog server={server} issuer={issuer} url={address} {...answers} />),
    askForClient: ({ issuer, why, signal }) =>
      ask(signal, (answers) => <ClientDialog {...{ server, issuer, why, redirectUri }} {...answers} />),
  })
  return { url, signIn }
}
