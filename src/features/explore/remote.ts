import { create } from 'zustand'
import { URL_SERVER } from '../../servers/registry.ts'
import { useCalls } from './calls.ts'
import { connectionTo, setRemote } from '../connections/store.ts'
import { useExplore } from './store.ts'

/** The address as it was typed. Its token never enters a store. */
export const useRemote = create(() => ({ url: '', connecting: false }))

let attempt = 0

export async function connectToUrl(token: string) {
  const thisAttempt = ++attempt
  setRemote({ url: useRemote.getState().url, token })
  useRemote.setState({ connecting: true })
  // A failure is reported with the host's servers.
  await connectionTo(URL_SERVER.id).catch(() => {})
  if (thisAttempt === attempt) useRemote.setState({ connecting: false })
}

/** Also clears drafts and results, so that what was typed for one server is not shown for the next. */
export function disconnectFromUrl() {
  attempt++
  setRemote()
  useRemote.setState({ connecting: false })
  useCalls.setState({ [URL_SERVER.id]: undefined })
  useExplore.setState(({ choices, drafts }) => ({
    choices: { ...choices, [URL_SERVER.id]: undefined },
    drafts: Object.fromEntries(Object.entries(drafts).filter(([key]) => !key.startsWith(`${URL_SERVER.id} `))),
  }))
}

export const typeUrl = (url: string) => useRemote.setState({ url })
