import { parseUrl } from '../../playground/address.ts'
import { SERVERS, URL_SERVER } from '../../servers/registry.ts'

const names = new Map<string, string>()

/**
 * The id of the server at a URL: its host, without the path and query, either of which may hold a key. Further URLs
 * on one host are numbered.
 */
export function nameOfUrl(typed: string): string {
  let url: URL
  try {
    url = parseUrl(typed)
  } catch {
    // Connecting will say what is wrong with the address.
    return URL_SERVER.id
  }
  const known = names.get(url.href)
  if (known) return known

  const taken = new Set([...SERVERS.map(({ id }) => id), ...names.values()])
  const host = url.host.slice(-90)
  let name = host
  for (let number = 2; taken.has(name); number++) name = `${host} (${number})`
  names.set(url.href, name)
  return name
}
