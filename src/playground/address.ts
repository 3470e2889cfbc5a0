export const isLoopback = (address: string) => /^(localhost|127(\.\d+){3}|\[::1\])([:/?#]|$)/i.test(address)

/** Reads an address as people type it. Without a scheme, it is HTTP on this computer and HTTPS elsewhere. */
export function parseUrl(typed: string) {
  const text = typed.trim()
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `${isLoopback(text) ? 'http' : 'https'}://${text}`
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('That is not an HTTP address. One looks like http://127.0.0.1:3001/mcp.')
  if (url.username || url.password)
    throw new Error('Take the name and password out of the address, and give a token instead.')
  return url
}
