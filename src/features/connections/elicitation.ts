import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/client'
import { create } from 'zustand'
import type { ClientHandlers } from '../../host/clients.ts'

export interface Elicitation {
  id: number
  serverName: string
  params: ElicitRequest['params']
  answer: (result: ElicitResult) => void
}

/** Elicitation requests that await the user's answer, oldest first. The shell shows the first one in every view. */
export const useElicitations = create<{ queue: Elicitation[] }>(() => ({ queue: [] }))

let lastId = 0

/** Makes a connection's `onElicit` hook. `serverName` comes from the host, since a server could lie about its name. */
export const askUser =
  (serverName: string): NonNullable<ClientHandlers['onElicit']> =>
  (params, signal) =>
    new Promise((resolve) => {
      const id = ++lastId
      const withdraw = () => answer({ action: 'cancel' })
      function answer(result: ElicitResult) {
        signal.removeEventListener('abort', withdraw)
        useElicitations.setState(({ queue }) => ({ queue: queue.filter((elicitation) => elicitation.id !== id) }))
        resolve(result)
      }
      if (signal.aborted) return withdraw()
      signal.addEventListener('abort', withdraw)
      useElicitations.setState(({ queue }) => ({ queue: [...queue, { id, serverName, params, answer }] }))
    })
