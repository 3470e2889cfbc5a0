// The speaker's second window is a blank page that this tab draws into, so it needs no network, storage or messages.
import { create } from 'zustand'
import { usePresent } from './store.ts'

export const useNotesWindow = create<{ popup?: Window }>(() => ({}))

export function closeNotes() {
  useNotesWindow.getState().popup?.close()
  useNotesWindow.setState({ popup: undefined })
}

export function openNotes() {
  const known = useNotesWindow.getState().popup
  if (known && !known.closed) return known.focus()
  const popup = open('', '_blank', 'popup,width=760,height=560')
  if (!popup) return usePresent.setState({ overlay: 'blocked' })

  const { document: page } = popup
  const rules = [...document.styleSheets].flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText))
  page.head.append(Object.assign(page.createElement('style'), { textContent: rules.join('\n') }))
  page.title = 'Speaker notes · MCP Playground'
  page.documentElement.lang = 'en'
  popup.addEventListener('pagehide', closeNotes)
  addEventListener('pagehide', closeNotes)
  useNotesWindow.setState({ popup })
}
