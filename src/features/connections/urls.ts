// Servers at URLs beside the one that Explore holds, so that each lane of Compare can have its own.
import { create } from 'zustand'
import { playground } from '../engines.ts'
import { pinEndpoint } from './pins.ts'
import { disconnect, endpoints, forgetEndpoint, type UrlEndpoint } from './store.ts'
import { nameOfUrl } from './url-names.ts'

/** The ids of these servers. */
export const useUrls = create<{ urls: string[] }>(() => ({ urls: [] }))

function unusedId(url: string) {
  let copy = 1
  while (endpoints.has(nameOfUrl(url, copy))) copy++
  return nameOfUrl(url, copy)
}

/** Adds a server once it has answered, and resolves with its id. */
export async function addUrl(endpoint: UrlEndpoint) {
  const connection = await playground.connect({ ...endpoint, server: unusedId(endpoint.url) })
  pinEndpoint(endpoint, await connection.list().finally(connection.close))
  const server = unusedId(endpoint.url)
  endpoints.set(server, endpoint)
  useUrls.setState(({ urls }) => ({ urls: [...urls, server] }))
  return server
}

export function forgetUrl(server: string) {
  disconnect(server)
  forgetEndpoint(server)
  useUrls.setState(({ urls }) => ({ urls: urls.filter((id) => id !== server) }))
}
