import type { Listing } from '../../host/request.ts'
import { hasSessions } from '../../host/exchange.ts'
import { CAPABILITIES, HOST } from '../../host/identity.ts'
import { primitivesIn } from '../../host/primitives.ts'

/** Example frames for the raw console. Their ids are strings, so they never clash with the client's numeric ids. */
export function rawExamples(revision: string, listing: Listing) {
  const stateless = !hasSessions(revision)
  const meta = stateless && {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientInfo': HOST,
      'io.modelcontextprotocol/clientCapabilities': CAPABILITIES,
    },
  }
  const tool = primitivesIn(listing).find(({ kind, examples }) => kind === 'tool' && examples.length > 0)
  const method = tool ? 'tools/call' : 'tools/list'
  const params = tool ? { name: tool.name, arguments: tool.examples[0]?.arguments } : {}
  const frame = (fields: object) => JSON.stringify({ jsonrpc: '2.0', ...fields }, null, 2)

  return Object.entries({
    'Valid call': frame({ id: 'raw-1', method, params: { ...params, ...meta } }),
    ...(stateless
      ? { 'Missing _meta': frame({ id: 'raw-2', method, params }) }
      : { 'Missing params': frame({ id: 'raw-2', method: 'tools/call' }) }),
    'Unknown method': frame({ id: 'raw-3', method: 'tools/juggle', params: { ...meta } }),
    Notification: frame({ method: 'notifications/cancelled', params: { requestId: 'raw-0', ...meta } }),
    'Not JSON': 'Hello, server!',
  }).map(([label, text]) => ({ label, text }))
}
