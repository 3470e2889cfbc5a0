import { create } from 'zustand'
import { connectionTo, setRemote, type UrlEndpoint } from '../connections/store.ts'
import { clearResult } from './calls.ts'
import { followRemote, takeLinkedCall } from './store.ts'

/** The address as it was typed. Its token never enters a store. */
export const useRemote = create(() => ({ url: '', connecting: false }))

let attempt = 0

export async function connectToUrl(endpoint: UrlEndpoint) {
  const thisAttempt = ++attempt
  const server = setRemote(endpoint)
  // The last result may have been another token's.
  clearResult(server)
  followRemote()
  useRemote.setState({ connecting: true })
  // A failure is reported with the host's servers.
  const connection = await connectionTo(server).catch(() => undefined)
  if (thisAttempt !== attempt) return
  if (connection) takeLinkedCall(server)
  useRemote.setState({ connecting: false })
}

export function disconnectFromUrl() {
  attempt++
  setRemote()
  followRemote()
  useRemote.setState({ connecting: false })
}

export const typeUrl = (url: string) => useRemote.setState({ url })
