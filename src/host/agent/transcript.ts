import type { McpRequest } from '../request.ts'
import type { Answer } from './answer.ts'
import type { Change } from './definitions.ts'
import type { Leak } from './exposure.ts'
import type { Context, ToolCall, ToolResult, Turn } from './model.ts'

export type Step =
  | { is: 'question'; text: string }
  /** The host asks for the answer as a value, after a reply in words only. */
  | { is: 'reminder'; text: string }
  /** One turn of the model. `seen` is the exact context that it was given. */
  | ({ is: 'turn'; seen: Context; ms: number; answer?: Answer } & Turn)
  /** The result of one of the model's calls. `sent` is absent if no request reached a server. */
  | ({ is: 'call'; sent?: SentRequest } & ToolResult)

export interface SentRequest {
  server: string
  request: McpRequest
  /** The tool does not say that it only reads. */
  writes: boolean
  /** Ids in the wire log. */
  exchanges: number[]
  bytes: number
  ms: number
}

/** What the host's defences put to the user. */
export type Warning =
  | { is: 'changed'; server: string; changes: Change[] }
  /** `request` is exactly what would be sent. */
  | ({ is: 'leaving'; server: string; request: McpRequest; writes: boolean } & Leak)

export type Ending =
  /** `answer` is absent if the reply was in words only. */
  | { is: 'answered'; text: string; answer?: Answer }
  | { is: 'stopped' }
  | { is: 'limit'; turns: number }
  /** `modelWorks` means that only this conversation failed. */
  | { is: 'failed'; message: string; modelWorks?: true }

export type Phase =
  | { is: 'idle' }
  | { is: 'paused' }
  | { is: 'thinking'; seen: Context; text: string }
  | { is: 'approving'; call: ToolCall; server: string }
  | { is: 'warning'; warning: Warning }
  | { is: 'calling'; call: ToolCall }
  | Ending

/** Never mutated: each change replaces it. */
export interface Transcript {
  steps: Step[]
  phase: Phase
  /** The warnings that have been answered. */
  warnings?: { warning: Warning; allowed: boolean }[]
  /** Time spent on turns that failed or were stopped, and so left no step. */
  unfinishedMs?: number
}
