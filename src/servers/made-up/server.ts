// Two made-up servers with a tool for each endpoint of an imagined REST API. They hold no data, and are there to be listed.
import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { refuse } from '../results.ts'
import { VERSION, type Service } from '../service.ts'

/** Like many real products, both have comments and users. */
const THINGS = {
  wiki: ['Page', 'Space', 'Draft', 'Template', 'Label', 'Attachment', 'Revision', 'Bookmark', 'Comment', 'User'],
  helpdesk: ['Ticket', 'Queue', 'Customer', 'Macro', 'Tag', 'Survey', 'Schedule', 'Alert', 'Comment', 'User'],
}

function endpointsOf(thing: string) {
  const noun = thing.toLowerCase()
  const id = z.string().describe(`The id of the ${noun}.`)
  const name = z.string().describe(`The name of the ${noun}.`)
  const query = z.string().optional().describe('Words to search for.')
  const cursor = z.string().optional().describe('Where the last page ended.')
  return [
    { name: `list${thing}s`, does: `List ${noun}s, newest first`, input: { query, cursor }, reads: true },
    { name: `get${thing}`, does: `Get one ${noun} by its id`, input: { id }, reads: true },
    { name: `create${thing}`, does: `Create one ${noun}`, input: { name }, reads: false },
    { name: `update${thing}`, does: `Rename one ${noun}`, input: { id, name }, reads: false },
    { name: `delete${thing}`, does: `Delete one ${noun} for good`, input: { id }, reads: false },
  ]
}

export const createMadeUpService = (product: keyof typeof THINGS): Service => ({
  open() {
    const server = new McpServer(
      { name: product, version: VERSION },
      { capabilities: { tools: { listChanged: false } } },
    )
    for (const { name, does, input, reads } of THINGS[product].flatMap(endpointsOf))
      server.registerTool(
        name,
        {
          description: `${does}, in the ${product}.`,
          inputSchema: z.object(input),
          annotations: { readOnlyHint: reads, openWorldHint: false },
        },
        () => refuse('not_found', `The ${product} is made up, and holds no data.`),
      )
    return server
  },
})
