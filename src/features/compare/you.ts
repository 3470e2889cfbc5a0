import { create } from 'zustand'
import type { Model, ToolCall, Turn } from '../../host/agent/model.ts'
import type { Args } from '../../host/primitives.ts'

/** What the learner has prepared in one lane, and not yet sent. */
interface Desk {
  tool?: string
  /** The arguments as JSON text, by tool. */
  drafts: Record<string, string>
  queue: ToolCall[]
  answer: string
}

const CLEAR: Desk = { drafts: {}, queue: [], answer: '' }

export const useDesks = create<Record<number, Desk>>(() => ({}))
export const deskOf = (lane: number, desks = useDesks.getState()) => desks[lane] ?? CLEAR
export const editDesk = (lane: number, change: Partial<Desk>) =>
  useDesks.setState({ [lane]: { ...deskOf(lane), ...change } })

const awaited = new Map<number, (turn: Turn) => void>()
let lastId = 0

/** A model whose every turn is made by hand. */
export function youAt(lane: number): Model {
  useDesks.setState({ [lane]: CLEAR })
  return {
    kind: 'you',
    label: 'You',
    turn: (_, { signal }) =>
      new Promise((resolve, reject) => {
        awaited.set(lane, resolve)
        signal.addEventListener('abort', () => reject(signal.reason))
      }),
  }
}

export const queueCall = (lane: number, name: string, args: Args) =>
  editDesk(lane, { queue: [...deskOf(lane).queue, { id: `you_${++lastId}`, name, args }] })

export function sendCalls(lane: number) {
  awaited.get(lane)?.({ text: '', calls: deskOf(lane).queue })
  editDesk(lane, { queue: [] })
}

export const sendAnswer = (lane: number, answer = deskOf(lane).answer) =>
  awaited.get(lane)?.({ text: `ANSWER: ${answer.trim().replace(/^answer:\s*/i, '')}`, calls: [] })
