import type { McpRequest, Listing } from '../request.ts'
import type { Connection } from '../connection.ts'
import { ANSWER_TOOL } from './answer.ts'
import type { ModelTool } from './model.ts'

interface ListedServer {
  connection: Connection
  listing: Listing
}

/** The MCP request that a model's tool call stands for, and the connection to send it on. */
export interface Route {
  connection: Connection
  request: McpRequest
  /** True unless the server says that the tool only reads. */
  writes: boolean
  /** True for a tool unless it says `openWorldHint: false`, as in the specification. Even a read can carry data out. */
  openWorld?: boolean
  /** The model wrote no part of the request: it only picked a resource or a prompt from the list. */
  carriesNothing?: boolean
}

const RULES = `You answer questions with the tools that you are given. Use only what they return.
Finish by calling ${ANSWER_TOOL.name}, in a turn of its own.
If a name fits several things, give those names as the answer.`

const object = (properties: Record<string, object>, required: string) => ({
  type: 'object',
  properties,
  required: [required],
})

// Models know only tools, so the host offers resources and prompts through two tools of its own.
const READ_RESOURCE: ModelTool = {
  name: 'read_resource',
  description: 'Read one of the resources that the system prompt lists.',
  inputSchema: object({ uri: { type: 'string' } }, 'uri'),
}
const GET_PROMPT: ModelTool = {
  name: 'get_prompt',
  description: 'Get one of the prompts that the system prompt lists.',
  inputSchema: object({ name: { type: 'string' }, arguments: { type: 'object' } }, 'name'),
}

/** A server checks the arguments of its own tools. Those of the host's two are checked here. */
export function missingArgument(name: string, args: Record<string, unknown>) {
  const required = name === READ_RESOURCE.name ? 'uri' : name === GET_PROMPT.name ? 'name' : undefined
  if (required && typeof args[required] !== 'string')
    return `${name} needs "${required}", as the system prompt lists it, so the host made no call.`
  return undefined
}

function describe({ connection, listing: { instructions, resources, templates, prompts } }: ListedServer) {
  const line = (name: string, description?: string) => (description ? `- ${name}: ${description}` : `- ${name}`)
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines] : [])
  return [
    `# Server "${connection.info.server}"`,
    ...(instructions ? [instructions] : []),
    ...section('Resources:', [
      ...resources.map(({ uri, description }) => line(uri, description)),
      ...templates.map(({ uriTemplate, description }) => line(uriTemplate, description)),
    ]),
    ...section(
      'Prompts:',
      prompts.map(({ name, description, arguments: args }) =>
        line(args?.length ? `${name} (${args.map((arg) => arg.name).join(', ')})` : name, description),
      ),
    ),
  ].join('\n')
}

const isListed = ({ listing }: ListedServer, { kind, name, args }: McpRequest) =>
  kind === 'resource'
    ? listing.resources.some(({ uri }) => uri === name)
    : args === undefined && listing.prompts.some((prompt) => prompt.name === name)

const LEGAL_NAME = /^[a-z_][\w-]{0,63}$/i

/** MCP allows dots and long names, and lets two servers use the same one. Providers allow none of that. */
function providerName(wanted: string, taken: Set<string>) {
  const base = wanted
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![a-z_])/i, '_')
    .slice(0, 60)
  let name = LEGAL_NAME.test(wanted) ? wanted : base
  for (let copy = 2; taken.has(name); copy++) name = `${base}_${copy}`
  taken.add(name)
  return name
}

/**
 * Builds the model's system prompt and tools from the servers' lists, and routes its tool calls back to those servers.
 */
export function createToolRouter(servers: ListedServer[]) {
  const taken = new Set([READ_RESOURCE.name, GET_PROMPT.name, ANSWER_TOOL.name])
  const all = servers.flatMap(({ connection, listing }) => listing.tools.map((tool) => ({ connection, tool })))
  const offered = all.map(({ connection, tool }) => {
    const shared = all.filter((other) => other.tool.name === tool.name).length > 1
    return { connection, tool, name: shared ? `${connection.info.server}_${tool.name}` : tool.name }
  })
  // Tools whose own name is acceptable go first, so that a rewritten name never takes it.
  const keepsName = ({ name, tool }: (typeof offered)[number]) => Number(name === tool.name && LEGAL_NAME.test(name))
  for (const each of offered.toSorted((a, b) => keepsName(b) - keepsName(a))) each.name = providerName(each.name, taken)

  const withResources = servers.filter(({ listing }) => listing.resources.length + listing.templates.length > 0)
  const withPrompts = servers.filter(({ listing }) => listing.prompts.length > 0)
  const hasResource = ({ listing }: ListedServer, uri: string) =>
    listing.resources.some((resource) => resource.uri === uri) ||
    listing.templates.some(({ uriTemplate }) => uri.startsWith(uriTemplate.replace(/\{.*/, '')))

  return {
    system: [RULES, ...servers.map(describe)].join('\n\n'),
    tools: [
      ...offered.map(({ name, tool }) => ({
        name,
        description: tool.description ?? '',
        inputSchema: tool.inputSchema,
      })),
      ...(withResources.length > 0 ? [READ_RESOURCE] : []),
      ...(withPrompts.length > 0 ? [GET_PROMPT] : []),
      ANSWER_TOOL,
    ] satisfies ModelTool[],

    realName: (name: string) => offered.find((each) => each.name === name && each.tool.name !== name)?.tool.name,

    route(name: string, args: Record<string, unknown>): Route | undefined {
      const readOnlyRoute = (server: ListedServer | undefined, request: McpRequest) =>
        server && { connection: server.connection, request, writes: false, carriesNothing: isListed(server, request) }
      if (name === READ_RESOURCE.name) {
        const uri = String(args.uri)
        return readOnlyRoute(withResources.find((server) => hasResource(server, uri)) ?? withResources[0], {
          kind: 'resource',
          name: uri,
        })
      }
      if (name === GET_PROMPT.name) {
        const server = withPrompts.find(({ listing }) => listing.prompts.some((prompt) => prompt.name === args.name))
        return readOnlyRoute(server ?? withPrompts[0], {
          kind: 'prompt',
          name: String(args.name),
          args: args.arguments as McpRequest['args'],
        })
      }
      const found = offered.find((each) => each.name === name)
      if (!found) return undefined
      const { connection, tool } = found
      return {
        connection,
        request: { kind: 'tool', name: tool.name, args },
        writes: tool.annotations?.readOnlyHint !== true,
        openWorld: tool.annotations?.openWorldHint !== false,
      }
    },
  }
}
