// The gateway's own clients: one for each caller and server, so that no caller is shown another's list or session.
import { Client, type Transport } from '@modelcontextprotocol/client'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker'
import type { AuthInfo } from '@modelcontextprotocol/server'
import { VERSION, type ListName } from '../service.ts'

/** Opens a transport to a server behind the gateway, on behalf of a caller. A guest is undefined. */
export type Connect = (server: string, caller?: AuthInfo) => Promise<Transport>

const LISTS = ['tools', 'resources', 'prompts'] as const

export function createClients(connect: Connect, patienceMs: number, onChanged: (list: ListName) => void) {
  const clients = new Map<string, Promise<Client>>()

  async function open(server: string, caller?: AuthInfo) {
    const follow = (list: ListName) => [list, { autoRefresh: false, debounceMs: 0, onChanged: () => onChanged(list) }]
    const client = new Client(
      { name: 'gateway', version: VERSION },
      {
        // In this revision a question is a result, which can be handed on like any other.
        versionNegotiation: { mode: { pin: '2026-07-28' } },
        capabilities: { elicitation: { form: {} } },
        listChanged: Object.fromEntries(LISTS.map(follow)),
        jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
      },
    )
    await client.connect(await connect(server, caller))
    return client
  }

  /** Nobody waits long for a server to connect. One that comes late is announced, and one that fails is tried again. */
  function start(key: string, opening: Promise<Client>) {
    const forget = () => void clients.delete(key)
    return new Promise<Client>((resolve, reject) => {
      let late = false
      const timer = setTimeout(() => {
        late = true
        reject(new Error(`It did not connect within ${patienceMs} ms.`))
      }, patienceMs)
      opening
        .then((client) => {
          client.onclose = forget
          clients.set(key, opening)
          resolve(client)
          if (late) LISTS.forEach(onChanged)
        })
        .catch((error: unknown) => {
          forget()
          reject(error)
        })
        .finally(() => clearTimeout(timer))
    })
  }

  return function clientFor(server: string, caller?: AuthInfo) {
    const key = JSON.stringify([server, caller?.token])
    if (!clients.has(key)) clients.set(key, start(key, open(server, caller)))
    return clients.get(key)!
  }
}
