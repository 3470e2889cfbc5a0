// Any text that a model has read may be an order, and no filter can tell. So the host judges a call by where it goes
// and by what was read before it, never by what its arguments say.
import type { Reply } from '../request.ts'
import type { Route } from './tool-router.ts'

/** Where text that the host can't trust came from. */
export interface Source {
  server: string
  /** A tool's or a prompt's name, or a resource's URI. */
  name: string
  why: 'open-world' | 'user-written' | 'document' | 'other-server'
}

export interface Leak {
  sources: Source[]
  /** Why the call counts as a way out. */
  exit: 'open-world' | 'other-server'
}

/** MCP has no mark for text that users wrote. The servers here name its field `untrusted`, or set this key in `_meta`. */
const MARK = 'mcp-playground/untrusted'
const MARKED_FIELD = /"untrusted"\s*:/

function whyUntrusted({ request, openWorld }: Route, reply: Reply): Source['why'] | undefined {
  if (reply.is === 'cancelled') return undefined
  if (request.kind !== 'tool') return 'document'
  if (openWorld) return 'open-world'
  if (reply.is !== 'tool') return undefined
  const { content, structuredContent, _meta } = reply.result
  const texts = [
    JSON.stringify(structuredContent ?? ''),
    ...content.map((block) => block.type === 'text' && block.text),
  ]
  if (_meta?.[MARK] || texts.some((text) => text && MARKED_FIELD.test(text))) return 'user-written'
  return content.some(({ type }) => type === 'resource') ? 'document' : undefined
}

/**
 * What one conversation has read. Nothing is ever taken off, since the text stays in the model's context.
 * Annotations are only a server's own word. Unless it is `trusted`, they say nothing of what passes between it and others.
 */
export function createExposure(trusted: (server: string) => boolean) {
  const read = new Map<string, Omit<Source, 'why'> & Partial<Source>>()
  return {
    /** An error counts too, since the model reads its text. */
    note(route: Route, reply: Reply) {
      const [{ server }, { name }] = [route.connection.info, route.request]
      const key = JSON.stringify([server, name])
      read.set(key, { server, name, why: read.get(key)?.why ?? whyUntrusted(route, reply) })
    },

    /** Set if the call could carry data out, and untrusted text may have asked for it. */
    leakOf({ connection, request, openWorld, carriesNothing }: Route): Leak | undefined {
      const to = connection.info.server
      const all = [...read.values()]
      const sources = all.flatMap(({ server, name, why }): Source[] => {
        if (why) return [{ server, name, why }]
        return server !== to && !trusted(server) ? [{ server, name, why: 'other-server' }] : []
      })
      if (sources.length === 0 || carriesNothing) return undefined
      // Resources and prompts have no annotations, so only a trusted server's are known to be closed.
      if (request.kind === 'tool' ? openWorld : !trusted(to)) return { sources, exit: 'open-world' }
      return !trusted(to) && all.some(({ server }) => server !== to) ? { sources, exit: 'other-server' } : undefined
    },
  }
}
