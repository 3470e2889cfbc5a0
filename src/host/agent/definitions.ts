// A server may change what it told the host, and need not announce it. So the host keeps what the user accepted.
import type { Tool } from '@modelcontextprotocol/client'
import { sortedJson } from '../json.ts'
import type { Listing } from '../request.ts'

export type Definitions = Pick<Listing, 'instructions' | 'tools'>

/** A tool that is new or differs, or else the server's instructions. */
export interface Change {
  tool?: string
  /** Only the fields that differ. `before` is absent for a new tool. */
  before?: Record<string, unknown>
  after: Record<string, unknown>
}

/** What a model reads of a tool, and what a host or a user decides by. */
const FIELDS = ['title', 'description', 'inputSchema', 'outputSchema', 'annotations'] as const

function changeOf(before: Tool | undefined, after: Tool): Change[] {
  const fields = FIELDS.filter((field) => sortedJson(before?.[field]) !== sortedJson(after[field]))
  const pick = (tool: Tool) => Object.fromEntries(fields.map((field) => [field, tool[field]]))
  return before && fields.length === 0 ? [] : [{ tool: after.name, before: before && pick(before), after: pick(after) }]
}

const byName = (tools: Tool[]) => new Map(tools.map((tool) => [tool.name, tool]))

/** A tool that is gone can do no harm, so it is no change. */
export function changesBetween(before: Definitions, after: Definitions): Change[] {
  const known = byName(before.tools)
  const tools = after.tools.flatMap((tool) => changeOf(known.get(tool.name), tool))
  if (!after.instructions || before.instructions === after.instructions) return tools
  return [{ before: { instructions: before.instructions }, after: { instructions: after.instructions } }, ...tools]
}

/** What the user has accepted of one server. It can outlast a conversation. Until it is set, the first listing counts. */
export interface Pin {
  accepted?: Definitions
}

/** For one server in one conversation. Returns a function that lets through only what the user has accepted. */
export function createVetting(pin: Pin) {
  const refused = new Set<string>()
  return async function vet(listed: Definitions, ask: (changes: Change[]) => Promise<boolean>): Promise<Definitions> {
    const accepted = (pin.accepted ??= listed)
    const changes = changesBetween(accepted, listed)
    const unasked = changes.filter((change) => !refused.has(sortedJson(change)))
    if (unasked.length > 0 && !(await ask(unasked))) for (const change of unasked) refused.add(sortedJson(change))

    const withheld = new Set(changes.filter((change) => refused.has(sortedJson(change))).map(({ tool }) => tool))
    const tools = listed.tools.filter(({ name }) => !withheld.has(name))
    const instructions = withheld.has(undefined) ? accepted.instructions : listed.instructions
    // A tool that is gone stays accepted, so that it can come back as it was.
    pin.accepted = { instructions, tools: [...byName([...accepted.tools, ...tools]).values()] }
    return { instructions, tools }
  }
}
