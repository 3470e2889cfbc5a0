import type { ElicitRequest, Transport } from '@modelcontextprotocol/client'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js'
import {
  ElicitRequestSchema,
  InitializeResultSchema,
  LATEST_PROTOCOL_VERSION,
  ResultSchema,
  PromptListChangedNotificationSchema,
  ResourceListChangedNotificationSchema,
  ToolListChangedNotificationSchema,
  type CallToolRequest,
} from '@modelcontextprotocol/sdk/types.js'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker'
import type { AnyClient, ClientHandlers } from './clients.ts'
import { CAPABILITIES, HOST } from './identity.ts'

/** The first-generation SDK's client, as most hosts run it. */
export async function connect2025(
  transport: Transport,
  { onElicit, onListChanged }: Required<Pick<ClientHandlers, 'onElicit' | 'onListChanged'>>,
) {
  // The default validator compiles code, which the page's content security policy forbids.
  const client = new Client(HOST, {
    capabilities: CAPABILITIES,
    jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
  })
  const firstRequest = new AbortController()
  client.setRequestHandler(ElicitRequestSchema, ({ params }, { signal, requestId }) =>
    onElicit(
      params as ElicitRequest['params'],
      requestId === 0 ? AbortSignal.any([signal, firstRequest.signal]) : signal,
    ),
  )
  client.setNotificationHandler(ToolListChangedNotificationSchema, onListChanged)
  client.setNotificationHandler(ResourceListChangedNotificationSchema, onListChanged)
  client.setNotificationHandler(PromptListChangedNotificationSchema, onListChanged)
  await client.connect(transport as Parameters<Client['connect']>[0])

  // This SDK ignores the cancellation of request id 0, which is a server's first elicitation.
  const { onmessage } = transport
  transport.onmessage = (message, extra) => {
    if ('method' in message && message.method === 'notifications/cancelled' && message.params?.requestId === 0)
      firstRequest.abort()
    onmessage?.(message, extra)
  }

  // This SDK's callTool takes its options as the third argument. The other methods differ only in their declared types.
  const callTool = client.callTool.bind(client)
  return Object.assign(client, {
    callTool: (params: CallToolRequest['params'], options?: RequestOptions) => callTool(params, undefined, options),
    send: (method: string, params: Record<string, unknown>, options: RequestOptions) =>
      client.request({ method, params }, ResultSchema, options),
    async reinitialize() {
      const params = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: CAPABILITIES, clientInfo: HOST }
      const result = await client.request({ method: 'initialize', params }, InitializeResultSchema)
      transport.setProtocolVersion?.(result.protocolVersion)
      await client.notification({ method: 'notifications/initialized' })
      return result
    },
  }) as unknown as AnyClient
}
