// The conformance suite starts this with a server's address. It uses everything that the server lists, through our host.
import { REVISIONS, type Revision } from '../../src/host/exchange.ts'
import { createSignIn } from '../../src/host/oauth/sign-in.ts'
import { primitivesIn, requestFor } from '../../src/host/primitives.ts'
import { createWireLog } from '../../src/host/wire-log.ts'
import { connectRemote } from '../../src/playground/remote.ts'
import { initialArgs } from '../../src/ui/form/initial-args.ts'

const { MCP_CONFORMANCE_PROTOCOL_VERSION = REVISIONS[0], MCP_CONFORMANCE_CONTEXT = '{}' } = process.env
const SAMPLES = { string: 'text', number: 2, integer: 2, boolean: true }

/** What the elicitation dialog would send: the schema’s defaults, and a value typed into each required field. */
function fillIn(schema: any = {}) {
  const typed = (schema.required ?? []).map((name) => [name, SAMPLES[schema.properties?.[name]?.type]])
  return { ...JSON.parse(initialArgs(schema, { withDefaults: true })), ...Object.fromEntries(typed) }
}

const { toolCalls, client_id, client_secret } = JSON.parse(MCP_CONFORMANCE_CONTEXT)
const signIn = createSignIn({
  redirectUri: 'http://127.0.0.1/oauth-callback.html',
  // The suite's authorization server consents at once, so its redirect stands in for the popup.
  authorize: async (url) => new URL((await fetch(url, { redirect: 'manual' })).headers.get('location')),
  askForClient: client_id && (async () => ({ client_id, client_secret })),
})

let connections = 0
const connection = await connectRemote(
  createWireLog(),
  (revision) => ({ connection: ++connections, server: 'conformance', revision, transport: 'http' }),
  { url: process.argv.at(-1), revision: MCP_CONFORMANCE_PROTOCOL_VERSION as Revision, signIn },
  { onElicit: async ({ requestedSchema }: any) => ({ action: 'accept', content: fillIn(requestedSchema) }) },
)
const listing = await connection.list()
// One scenario has the client hand a listed schema back, to see that no keyword was lost.
const echoed = { schema: listing.tools.find(({ name }) => name !== 'json_schema_echo')?.inputSchema }
const requests =
  toolCalls?.map(({ name, arguments: args }) => ({ kind: 'tool', name, args })) ??
  primitivesIn(listing).map((each) => requestFor(each, each.name === 'json_schema_echo' ? echoed : fillIn(each.schema)))
for (const request of requests) console.log(request.name, (await connection.request(request)).is)
await connection.close()
