import type { Listing, McpRequest } from '../../host/request.ts'
import { expandTemplate, variablesOf } from '../../host/uri-template.ts'
import type { Args } from './arguments.ts'

/** A way into a server: a tool, a resource, a resource template or a prompt. The lists are one too, as they can leak. */
export interface Entry {
  kind: McpRequest['kind'] | 'lists'
  name: string
  inputSchema: unknown
  /** Its name is a URI template, which the arguments fill in. */
  isTemplate?: boolean
}

const textArguments = (names: { name: string; required?: boolean }[] = []) => ({
  type: 'object',
  properties: Object.fromEntries(names.map(({ name }) => [name, { type: 'string' }])),
  required: names.filter(({ required }) => required).map(({ name }) => name),
})

export const LISTS: Entry = { kind: 'lists', name: 'The listing', inputSchema: textArguments() }

export const entriesIn = ({ tools, resources, templates, prompts }: Listing): Entry[] => [
  ...resources.map(({ uri }): Entry => ({ kind: 'resource', name: uri, inputSchema: textArguments() })),
  ...templates.map(({ uriTemplate: name }): Entry => ({
    kind: 'resource',
    name,
    inputSchema: textArguments(variablesOf(name)),
    isTemplate: true,
  })),
  ...prompts.map((each): Entry => ({ kind: 'prompt', name: each.name, inputSchema: textArguments(each.arguments) })),
  // Tools come last, since one may delete what a listed resource shows.
  ...tools.map(({ name, inputSchema }): Entry => ({ kind: 'tool', name, inputSchema })),
]

export const requestTo = ({ kind, name, isTemplate }: Entry, args: Args): McpRequest | undefined =>
  kind === 'lists' ? undefined : { kind, name: isTemplate ? expandTemplate(name, args) : name, args }
