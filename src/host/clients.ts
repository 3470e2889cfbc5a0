import {
  Client,
  type ClientOptions,
  type ElicitRequest,
  type ElicitResult,
  type InitializeResult,
  type RequestOptions,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker'
import { hasSessions } from './exchange.ts'
import { CAPABILITIES, HOST } from './identity.ts'

export interface ClientHandlers {
  /** A cache to share with other clients, in 2026-07-28. Only `Connection.client` reads from it. */
  cache?: Pick<ClientOptions, 'responseCacheStore' | 'cachePartition'>
  onListChanged?: () => void
  /** The server had lost the session, and the host has started another. Its lists may differ. */
  onNewSession?: () => void
  /** Without it, every elicitation is declined. The signal aborts when the server stops waiting for the answer. */
  onElicit?: (question: ElicitRequest['params'], signal: AbortSignal) => Promise<ElicitResult>
}

/** The methods that both generations of the SDK's client have in common. */
export type AnyClient = Pick<
  Client,
  | 'getServerCapabilities'
  | 'getInstructions'
  | 'listTools'
  | 'listResources'
  | 'listResourceTemplates'
  | 'listPrompts'
  | 'callTool'
  | 'readResource'
  | 'getPrompt'
  | 'complete'
  | 'close'
> & {
  /** Sends any request. Its outcome is read from the wire. `tool` is the definition of the tool that it calls. */
  send(method: string, params: Record<string, unknown>, options: RequestOptions, tool?: Tool): Promise<unknown>
  /** Starts a new session, in a revision that has them. */
  reinitialize?(): Promise<InitializeResult>
}

export async function connectClient(
  revision: string,
  transport: Transport,
  handlers: ClientHandlers,
): Promise<AnyClient> {
  const filled = {
    onListChanged: handlers.onListChanged ?? (() => {}),
    onElicit: handlers.onElicit ?? (() => Promise.resolve<ElicitResult>({ action: 'decline' })),
  }
  if (hasSessions(revision)) return (await import('./client-2025.ts')).connect2025(transport, filled)

  const client = new Client(HOST, {
    ...handlers.cache,
    capabilities: CAPABILITIES,
    versionNegotiation: { mode: { pin: revision } },
    // This is the SDK's default in a browser. Its default in Node would compile every output schema for each new
    // client.
    jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
  })
  client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => filled.onElicit(params, mcpReq.signal))
  for (const list of ['tools', 'resources', 'prompts'] as const)
    client.setNotificationHandler(`notifications/${list}/list_changed`, filled.onListChanged)
  await client.connect(transport)

  // This revision has no session, so a server sends list changes only on a stream that the client opens for them.
  const { tools, resources, prompts } = client.getServerCapabilities() ?? {}
  const wanted = {
    toolsListChanged: tools?.listChanged,
    resourcesListChanged: resources?.listChanged,
    promptsListChanged: prompts?.listChanged,
  }
  // A server that refuses the stream is still usable, and Traffic shows the refusal.
  if (Object.values(wanted).some(Boolean)) await client.listen(wanted).catch(() => {})

  const send: AnyClient['send'] = (method, params, options, tool) =>
    // Given the definition, callTool copies arguments into the headers that it names. The host checks the output itself.
    tool
      ? client.callTool(
          { name: tool.name, ...params },
          { ...options, toolDefinition: { ...tool, outputSchema: undefined } },
        )
      : client.request({ method: method as 'tools/call', params }, options)
  return Object.assign(client, { send })
}
