// A provider may cut the link between a popup and its opener (Cross-Origin-Opener-Policy), so the answer comes by
// BroadcastChannel, from public/oauth-callback.js.

/** Calls back with the address that the popup was redirected to. Returns a function that stops listening. */
export function onRedirect(authorizationUrl: URL, listener: (redirect: URL) => void) {
  // Only this tab knows the state, so no other sign-in hears the answer.
  const channel = new BroadcastChannel(`sign-in ${authorizationUrl.searchParams.get('state')}`)
  channel.onmessage = ({ data }: MessageEvent<string>) => {
    channel.postMessage('received')
    listener(new URL(data))
  }
  return () => channel.close()
}

/** Call it on a click. Returns null if the browser blocks the popup. */
export function openPopup(url: URL) {
  const popup = window.open('', '_blank', 'popup,width=520,height=680')
  if (!popup) return null
  // Otherwise the provider's page could navigate this one.
  popup.opener = null
  popup.location.replace(url)
  return popup
}
