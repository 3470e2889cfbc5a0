import { parseUrl } from '../../playground/address.ts'
import { SERVERS, URL_SERVER } from '../../servers/registry.ts'

const names = new Map<string, string>()

/**
 * The id of the server at a URL: its host, without the path and query, either of which may hold a key. Further URLs
 * on one host are numbered, and so are further copies of one URL, which may each have their own token.
 */
export function nameOfUrl(typed: string, copy = 0): string {
  let url: URL
  try {
    url = parseUrl(typed)
  } catch {
    // Connecting will say what is wrong with the address.
    return URL_SERVER.id
  }
  const key = `${copy} ${url.href}`
  const known = names.get(key)
  if (known) return known

  const taken = new Set([...SERVERS.map(({ id }) => id), ...names.values()])
  const host = url.host.slice(-90)
  let name = host
  for (let number = 2; taken.has(name); number++) name = `${host} (${number})`
  names.set(key, name)
  return name
}
