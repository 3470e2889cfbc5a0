import type { Listing } from './request.ts'
import type { AnyClient } from './clients.ts'

const MAX_PAGES = 50
// A cached list would leave nothing to see in Traffic.
const FRESH = { cacheMode: 'refresh' } as const

async function allPages<Page extends { nextCursor?: string }>(read: (params?: { cursor: string }) => Promise<Page>) {
  const pages = [await read()]
  for (let cursor = pages[0]?.nextCursor; cursor; cursor = pages.at(-1)?.nextCursor) {
    if (pages.length === MAX_PAGES) throw new Error(`The server's list goes on past ${MAX_PAGES} pages.`)
    pages.push(await read({ cursor }))
  }
  return pages
}

/** Asks only for the lists that the server says it has. */
export async function readListing(client: AnyClient): Promise<Listing> {
  const capabilities = client.getServerCapabilities() ?? {}
  const [tools, resources, templates, prompts] = await Promise.all([
    capabilities.tools ? allPages((params) => client.listTools(params, FRESH)) : [],
    capabilities.resources ? allPages((params) => client.listResources(params, FRESH)) : [],
    // Many servers with resources have no handler for templates.
    capabilities.resources ? allPages((params) => client.listResourceTemplates(params, FRESH)).catch(() => []) : [],
    capabilities.prompts ? allPages((params) => client.listPrompts(params, FRESH)) : [],
  ])
  return {
    instructions: client.getInstructions(),
    tools: tools.flatMap((page) => page.tools),
    resources: resources.flatMap((page) => page.resources),
    templates: templates.flatMap((page) => page.resourceTemplates),
    prompts: prompts.flatMap((page) => page.prompts),
  }
}
