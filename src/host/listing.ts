import { METHOD_NOT_FOUND, type ServerCapabilities } from '@modelcontextprotocol/client'
import { hasSessions, type ConnectionInfo } from './exchange.ts'
import { headerParamFault } from './header-params.ts'
import { isRecord } from './json.ts'
import { describeFailure, readAnswer } from './read-reply.ts'
import type { Listing } from './request.ts'
import { specFault } from './spec-check.ts'
import type { Ending } from './tracked-request.ts'

const MAX_PAGES = 50

const LISTS = [
  { method: 'tools/list', capability: 'tools', field: 'tools', type: 'Tool', key: 'name' },
  { method: 'resources/list', capability: 'resources', field: 'resources', type: 'Resource', key: 'uri' },
  {
    method: 'resources/templates/list',
    capability: 'resources',
    field: 'resourceTemplates',
    type: 'ResourceTemplate',
    key: 'uriTemplate',
  },
  { method: 'prompts/list', capability: 'prompts', field: 'prompts', type: 'Prompt', key: 'name' },
] as const

type List = (typeof LISTS)[number]
type Ask = (method: List['method'], params: { cursor?: string }) => Promise<Ending>

/** The items of every page that came, and why the rest did not. */
async function readPages({ method, field }: List, ask: Ask): Promise<{ items: unknown[]; failure?: string }> {
  let items: unknown[] = []
  const cursors = new Set<string>()
  for (let params = {}; ;) {
    const answer = readAnswer(await ask(method, params))
    // Many servers with resources have no handler for templates.
    if (field === 'resourceTemplates' && 'code' in answer && answer.code === METHOD_NOT_FOUND) return { items }
    if (answer.is !== 'result') return { items, failure: describeFailure(answer) }

    const { [field]: page, nextCursor: cursor } = answer.result
    if (!Array.isArray(page)) return { items, failure: `The server’s result lacks the list “${field}”.` }
    items = items.concat(page)
    const missing = isRecord(answer.result._meta) && answer.result._meta['mcp-playground/missing']
    if (Array.isArray(missing))
      return { items, failure: `The gateway got no list from ${missing.join(', ').slice(0, 200)}.` }
    // A cursor is opaque, so an empty one is a cursor too.
    if (cursor === undefined || cursor === null) return { items }
    if (typeof cursor !== 'string') return { items, failure: 'The server’s nextCursor is not a string.' }
    if (cursors.has(cursor)) return { items, failure: 'The server gave the same cursor twice.' }
    if (cursors.add(cursor).size === MAX_PAGES) return { items, failure: `This host reads ${MAX_PAGES} pages at most.` }
    params = { cursor }
  }
}

async function readList(list: List, ask: Ask, { revision, transport }: ConnectionInfo) {
  const { method, type, key } = list
  const { items, failure } = await readPages(list, ask)
  const problems = failure ? [`${method} ${items.length > 0 ? 'is incomplete' : 'failed'}. ${failure}`] : []
  const sendsHeaders = type === 'Tool' && transport === 'http' && !hasSessions(revision)
  const names = new Set<unknown>()

  const valid = items.filter((item, index) => {
    const { [key]: name, inputSchema } = isRecord(item) ? item : {}
    const fault =
      specFault(type, item) ??
      (names.has(name) ? `an earlier one has the same ${key}` : undefined) ??
      (sendsHeaders ? headerParamFault(inputSchema) : undefined)
    const label = typeof name === 'string' ? name.slice(0, 100) : `Item ${index + 1}`
    if (fault) problems.push(`${label} is left out of ${method}, since the server describes it wrongly (${fault}).`)
    else names.add(name)
    return !fault
  })
  return { valid, problems, failed: failure !== undefined }
}

/** Asks for the lists that the server says it has. Throws only if one of them failed and nothing came at all. */
export async function readListing(info: ConnectionInfo, capabilities: ServerCapabilities, ask: Ask) {
  const none = { valid: [], problems: [], failed: false }
  const lists = await Promise.all(
    LISTS.map(async (list) => (capabilities[list.capability] ? readList(list, ask, info) : none)),
  )
  const failed = lists.find((list) => list.failed)
  if (failed && lists.every(({ valid }) => valid.length === 0)) throw new Error(failed.problems[0])
  const [tools, resources, templates, prompts] = lists.map(({ valid }) => valid)
  return { tools, resources, templates, prompts, problems: lists.flatMap(({ problems }) => problems) } as Listing
}
