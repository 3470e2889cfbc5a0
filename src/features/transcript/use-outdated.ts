import { MY_SERVER } from '../../servers/registry.ts'
import { useHost } from '../connections/store.ts'
import { useDataVersion } from '../database/store.ts'

/** What a result was measured on. `code` is absent if the learner's server took no part. */
export interface Versions {
  data: number
  code?: number
}

export const currentVersions = (servers: { server: string }[]): Versions => ({
  data: useDataVersion.getState(),
  code: servers.some(({ server }) => server === MY_SERVER.id) ? useHost.getState().runs : undefined,
})

/** Which of the two have changed since. */
export function useOutdated(versions?: Versions) {
  const data = useDataVersion()
  const code = useHost(({ runs }) => runs)
  return { data: (versions?.data ?? data) !== data, code: (versions?.code ?? code) !== code }
}
