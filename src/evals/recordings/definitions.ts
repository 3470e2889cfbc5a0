import { createToolRouter } from '../../host/agent/tool-router.ts'
import type { Lab } from '../../playground/playground.ts'
import { TOKEN } from '../golden/attempt.ts'
import { TARGETS } from '../golden/run-golden.ts'
import type { Definitions, Recording } from './recording.ts'

/** What each server would put before a model today. */
export async function currentDefinitions(lab: Lab) {
  const definitions: Record<string, Definitions> = {}
  for (const target of TARGETS) {
    const connection = await lab.deploy().connect({ ...target, token: TOKEN })
    try {
      const { system, tools } = createToolRouter([{ connection, listing: await connection.list() }])
      definitions[target.server] = { system, tools }
    } finally {
      await connection.close()
    }
  }
  return definitions
}

/**
 * The servers whose definitions have changed since the recording. Enums and the system prompt follow the data, so they
 * count only if the data is the same.
 */
export function changedServers({ definitions }: Recording, current: Recording['definitions'], sameData: boolean) {
  const textOf = (each?: Definitions) =>
    sameData ? JSON.stringify(each) : JSON.stringify(each?.tools, (key, value) => (key === 'enum' ? undefined : value))
  return Object.keys(definitions).filter((server) => textOf(definitions[server]) !== textOf(current[server]))
}
