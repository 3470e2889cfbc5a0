export interface ModelTool {
  name: string
  description: string
  inputSchema: Record<string, unknown>
}

/** A model's wish. It becomes a real call only if the host makes one. */
export interface ToolCall {
  id: string
  name: string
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
  /** A turn without calls is the answer. */
  calls: ToolCall[]
  /** As the provider counted it. */
  usage?: { input: number; output: number }
  /** What a provider needs to have back with this turn, such as a signature. */
  providerData?: unknown
}

export type Message =
  | { role: 'user'; text: string }
  | ({ role: 'assistant' } & Omit<Turn, 'usage'>)
  | { role: 'tool'; results: ToolResult[] }

/** All that a model knows. It has no memory, so the whole of this is sent again on every turn. */
export interface Context {
  system: string
  tools: ModelTool[]
  messages: Message[]
}

export interface Model {
  kind: 'scripted' | 'you' | 'live'
  label: string
  /** Rejects with a message that is fit to show. `onText` gets all the text so far. */
  turn(context: Context, options: { signal: AbortSignal; onText: (text: string) => void }): Promise<Turn>
}
