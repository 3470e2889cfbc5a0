import type {
  CallToolResult,
  GetPromptResult,
  Prompt,
  ReadResourceResult,
  Resource,
  ResourceTemplateType,
  Tool,
} from '@modelcontextprotocol/client'

/** All that a host knows of a server. */
export interface Listing {
  instructions?: string
  tools: Tool[]
  resources: Resource[]
  templates: ResourceTemplateType[]
  prompts: Prompt[]
}

/** The three things that a host asks of a server. A resource's name is its URI. */
export interface McpRequest {
  kind: 'tool' | 'resource' | 'prompt'
  name: string
  args?: Record<string, unknown>
}

/** Every way that an ask can end. A tool error is a `tool` reply whose result has `isError`. */
export type Reply =
  | { is: 'tool'; result: CallToolResult }
  | { is: 'resource'; result: ReadResourceResult }
  | { is: 'prompt'; result: GetPromptResult }
  | Failure

export type Failure =
  | { is: 'protocol-error'; code: number; message: string; data?: unknown }
  | { is: 'http-error'; status: number; message: string }
  | { is: 'cancelled' }
  | { is: 'failed'; message: string }
