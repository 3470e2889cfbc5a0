// This module holds the text of every server, so import it late.
import { serverInfo } from '../../servers/registry.ts'

const TEXTS = import.meta.glob<string>('../../servers/**/*.ts', { query: '?raw', import: 'default', eager: true })

interface SourceFile {
  /** From the root of the repository. */
  path: string
  text: string
}

const FILES = new Map(
  Object.entries(TEXTS).map(([relative, text]) => {
    const path = relative.replace('../..', 'src')
    return [path, { path, text }]
  }),
)

/** A variant, such as sql-naive, lives in the folder of its server. */
const folderOf = (server: string) => `src/servers/${server.split('-')[0]}/`

/** A server's `own` files, and the `shared` guards and helpers that they import. Empty for a server from elsewhere. */
export function sourcesOf(server: string): { own: SourceFile[]; shared: SourceFile[] } {
  const own = [...FILES.values()].filter(({ path }) => path.startsWith(folderOf(server)))
  const reached = new Set(own)
  for (const { path, text } of reached)
    for (const [, relative = ''] of text.matchAll(/from '(\.[^']+)'/g)) {
      const file = FILES.get(new URL(relative, `file:///${path}`).pathname.slice(1))
      if (file) reached.add(file)
    }
  return { own, shared: [...reached].slice(own.length).sort((a, b) => a.path.localeCompare(b.path)) }
}

/** The file that registers this tool: in the server's folder or, for a gateway, in that of the server behind it. */
export function sourceOfTool(server: string, tool: string): SourceFile | undefined {
  const owner = serverInfo(server).behind?.find((id) => tool.startsWith(`${id}_`))
  if (owner) return sourceOfTool(owner, tool.slice(owner.length + 1))
  return sourcesOf(server).own.find(({ text }) =>
    [...text.matchAll(/registerTool\(\s*'(\w+)'/g)].some(([, name]) => name === tool),
  )
}

/** rateLimit is in middleware/rate-limit.ts. */
export const sourceOfGuard = (guard: string) =>
  FILES.get(`src/servers/middleware/${guard.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}.ts`)
