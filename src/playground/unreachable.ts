import { isLoopback } from './address.ts'

/** Why a request to `url` may have got no response. A browser never says, so this goes by what it is known to refuse. */
export function whyUnreachable(url: URL) {
  const origin = globalThis.location?.origin
  if (!origin) return `No answer came from ${url.origin}. Check that the server is running.`
  if (origin.startsWith('https:') && url.protocol === 'http:') {
    // Every WebKit browser names Apple as its vendor, and none makes an exception for localhost.
    if (navigator.vendor.startsWith('Apple'))
      return (
        `Safari, and any browser built on it, never lets a page served over HTTPS call ${url.origin}, even on this ` +
        'computer. Use Chrome or Firefox, give the server an https address, or run the playground on localhost too.'
      )
    if (!isLoopback(url.host))
      return `A page served over HTTPS may not call ${url.origin}. Use an https address, or one on localhost.`
  }
  return (
    `No readable answer came from ${url.origin}, and a browser does not say why. Check that the server is running, and ` +
    `that its CORS settings allow the origin ${origin} with the headers Content-Type, Authorization, ` +
    `Mcp-Protocol-Version, Mcp-Method, Mcp-Name and Mcp-Session-Id, and expose Mcp-Session-Id and WWW-Authenticate, on a 401 too. ` +
    `For mcp-playground serve, add --allow-origin ${origin}. If the browser asks about your local network, allow it.`
  )
}
