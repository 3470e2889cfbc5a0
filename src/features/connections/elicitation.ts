import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/client'
import { create } from 'zustand'
import type { ClientHandlers } from '../../host/clients.ts'

export interface Question {
  id: number
  asker: string
  params: ElicitRequest['params']
  answer: (result: ElicitResult) => void
}

/** What servers are waiting to hear from the user, oldest first. The shell shows the first, in every view. */
export const useQuestions = create<{ queue: Question[] }>(() => ({ queue: [] }))

let lastId = 0

/** The `onElicit` hook for any connection. `asker` is the host's name for the server, never the server's own claim. */
export const askUser =
  (asker: string): NonNullable<ClientHandlers['onElicit']> =>
  (params, signal) =>
    new Promise((resolve) => {
      const id = ++lastId
      const withdraw = () => answer({ action: 'cancel' })
      function answer(result: ElicitResult) {
        signal.removeEventListener('abort', withdraw)
        useQuestions.setState(({ queue }) => ({ queue: queue.filter((question) => question.id !== id) }))
        resolve(result)
      }
      if (signal.aborted) return withdraw()
      signal.addEventListener('abort', withdraw)
      useQuestions.setState(({ queue }) => ({ queue: [...queue, { id, asker, params, answer }] }))
    })
