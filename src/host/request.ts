import type {
  CallToolResult,
  GetPromptResult,
  Prompt,
  ReadResourceResult,
  Resource,
  ResourceTemplateType,
  Tool,
} from '@modelcontextprotocol/client'

/** A server's instructions, and the results of its list requests. */
export interface Listing {
  instructions?: string
  tools: Tool[]
  resources: Resource[]
  templates: ResourceTemplateType[]
  prompts: Prompt[]
  /** Names each item that was left out and each list that failed, and says why. */
  problems?: string[]
}

/** A tools/call, resources/read or prompts/get request. For a resource, `name` is its URI. */
export interface McpRequest {
  kind: 'tool' | 'resource' | 'prompt'
  name: string
  args?: Record<string, unknown>
}

/** Every way that a request can end. A tool execution error is a `tool` reply whose result has `isError`. */
export type Reply =
  | (Received &
      (
        | { is: 'tool'; result: CallToolResult }
        | { is: 'resource'; result: ReadResourceResult }
        | { is: 'prompt'; result: GetPromptResult }
      ))
  | Failure

/** Beside a result, in which a number that JavaScript would round is a string of its digits. */
interface Received {
  /** The response, as the text that arrived. */
  frame?: string
  /** Where the server departed from the specification, or from its own schema. */
  warnings?: string[]
}

export type Failure =
  | { is: 'protocol-error'; code: number; message: string; data?: unknown }
  | { is: 'http-error'; status: number; message: string; code?: number; data?: unknown }
  | { is: 'cancelled' }
  | { is: 'failed'; message: string; /** What came instead of a reply. */ received?: string }
