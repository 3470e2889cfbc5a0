export interface ModelTool {
  name: string
  description: string
  inputSchema: Record<string, unknown>
}

/** A call that the model requests. Nothing reaches a server unless the host makes the call. */
export interface ToolCall {
  id: string
  name: string
  /** The server's own name for the tool, if the model was given another. The host adds it. */
  realName?: string
  /** Whatever the model wrote, which need not be an object. */
  args: unknown
}

export interface ToolResult {
  call: ToolCall
  text: string
  isError: boolean
}

export interface Turn {
  text: string
  /** A turn ends the run if it calls only the host's answer tool, or nothing. */
  calls: ToolCall[]
  /** As the provider counted it. */
  usage?: { input: number; output: number }
  /** Time spent waiting for another lane to finish with the model. It is left out of all timings. */
  waitedMs?: number
  /** Data that must be sent back to the provider with this turn, such as signed reasoning. */
  providerData?: unknown
}

export type Message =
  | { role: 'user'; text: string }
  | ({ role: 'assistant' } & Omit<Turn, 'usage' | 'waitedMs'>)
  | { role: 'tool'; results: ToolResult[] }

/** Everything that the model is given. Models are stateless, so all of it is sent again on every turn. */
export interface Context {
  system: string
  tools: ModelTool[]
  messages: Message[]
}

/** A failure of this conversation alone, such as outgrowing the context. The model can still take other questions. */
export class ConversationError extends Error {}

export interface Model {
  kind: 'scripted' | 'you' | 'tab' | 'live'
  label: string
  /** Rejects with a user-facing message. `onText` gets all the text so far. */
  turn(context: Context, options: { signal: AbortSignal; onText: (text: string) => void }): Promise<Turn>
}
