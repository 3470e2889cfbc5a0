// An authorization server sends the popup here. This hands its answer to the tab that waits for this state.
{
  const { href, pathname, searchParams } = new URL(location.href)
  // The address holds the code, which must not stay in the history.
  history.replaceState(null, '', pathname)
  const channel = new BroadcastChannel(`sign-in ${searchParams.get('state')}`)
  channel.onmessage = () => window.close()
  channel.postMessage(href)
}
