import { create } from 'zustand'
import { answerCall, type Answer } from '../../host/agent/answer.ts'
import type { Model, ToolCall, Turn } from '../../host/agent/model.ts'
import type { Args } from '../../host/primitives.ts'

/** What the learner has prepared in one lane, and not yet sent. */
interface TurnDraft {
  tool?: string
  /** The arguments as JSON text, by tool. */
  drafts: Record<string, string>
  queue: ToolCall[]
  /** The answer so far: a number or words as typed, or names as chosen. */
  typed: string
  names: string[]
  /** Names are being given for a question that asks for a number. */
  byName?: boolean
}

const EMPTY: TurnDraft = { drafts: {}, queue: [], typed: '', names: [] }

export const useTurnDrafts = create<Record<number, TurnDraft>>(() => ({}))
export const turnDraftOf = (lane: number, all = useTurnDrafts.getState()) => all[lane] ?? EMPTY
export const editTurnDraft = (lane: number, change: Partial<TurnDraft>) =>
  useTurnDrafts.setState({ [lane]: { ...turnDraftOf(lane), ...change } })

const pendingTurns = new Map<number, (turn: Turn) => void>()
let lastId = 0

/** A model whose turns are made by the user. */
export function createManualModel(lane: number): Model {
  useTurnDrafts.setState({ [lane]: EMPTY })
  return {
    kind: 'you',
    label: 'You',
    turn: (_, { signal }) =>
      new Promise((resolve, reject) => {
        pendingTurns.set(lane, resolve)
        signal.addEventListener('abort', () => reject(signal.reason))
      }),
  }
}

export const queueCall = (lane: number, name: string, args: Args) =>
  editTurnDraft(lane, { queue: [...turnDraftOf(lane).queue, { id: `you_${++lastId}`, name, args }] })

export function sendCalls(lane: number) {
  pendingTurns.get(lane)?.({ text: '', calls: turnDraftOf(lane).queue })
  editTurnDraft(lane, { queue: [] })
}

export const sendAnswer = (lane: number, answer: Answer) =>
  pendingTurns.get(lane)?.({ text: '', calls: [{ id: `you_${++lastId}`, ...answerCall(answer) }] })

export const sendWords = (lane: number, text: string) => pendingTurns.get(lane)?.({ text: text.trim(), calls: [] })
