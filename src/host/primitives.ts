import type { CallToolResult, Tool } from '@modelcontextprotocol/client'
import type { McpRequest, Listing } from './request.ts'
import { isRecord } from './json.ts'
import { expandTemplate, matchTemplate, variablesOf } from './uri-template.ts'

export const KINDS = ['tool', 'resource', 'prompt'] as const

export type Args = Record<string, unknown>
export type PrimitiveRef = Pick<McpRequest, 'kind' | 'name'>

/** One of a server's primitives (a tool, resource, resource template or prompt), in the shape that a form needs. */
export interface Primitive extends PrimitiveRef {
  label: string
  description?: string
  /** Absent when there is nothing to fill in. */
  schema?: Record<string, unknown>
  examples: { label: string; arguments: Args }[]
  annotations?: Tool['annotations']
  /** The tool runs only as a task, which this client cannot start. */
  needsTasks?: boolean
  unlisted?: true
}

interface SqlTable {
  schema: string
  name: string
  columns: { name: string; type: string }[]
}

/** A tool that no server has, for showing a protocol error. */
export const UNKNOWN_TOOL = { kind: 'tool', name: 'noSuchTool', label: 'Try an unknown tool' } as const

/** What this project's servers add to a tool error: a code, a wait, next calls. */
export function toolErrorDetails({ _meta }: CallToolResult): Args {
  const details = _meta?.['mcp-playground/error']
  return isRecord(details) ? details : {}
}

function examplesIn(meta?: Args): Primitive['examples'] {
  const examples = meta?.['mcp-playground/examples']
  if (!Array.isArray(examples)) return []
  return examples.filter((example) => typeof example?.label === 'string' && isRecord(example.arguments))
}

/** Prompts and templates list their arguments without a schema. All of them are strings. */
function schemaOf(fields: { name: string; description?: string; required?: boolean }[] = []) {
  if (fields.length === 0) return undefined
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, description }) => [name, { type: 'string', description }])),
    required: fields.filter((field) => field.required).map((field) => field.name),
  }
}

type Described = Pick<Tool, 'name' | 'title' | 'description' | '_meta'>

function describe({ tools, resources, templates, prompts }: Listing): Primitive[] {
  const primitive = (kind: McpRequest['kind'], name: string, from: Described) => ({
    kind,
    name,
    // A tool's name is part of its design, and is what the model calls it by.
    label: kind === 'tool' ? name : (from.title ?? from.name),
    description: from.description,
    examples: examplesIn(from._meta),
  })
  return [
    ...tools.map((it) => ({
      ...primitive('tool', it.name, it),
      schema: it.inputSchema,
      annotations: it.annotations,
      needsTasks: it.execution?.taskSupport === 'required',
    })),
    ...resources.map((it) => primitive('resource', it.uri, it)),
    ...templates.map((it) => ({
      ...primitive('resource', it.uriTemplate, it),
      schema: schemaOf(variablesOf(it.uriTemplate)),
    })),
    ...prompts.map((it) => ({ ...primitive('prompt', it.name, it), schema: schemaOf(it.arguments) })),
  ]
}

// The same listing gives the same objects, so that a form is not rebuilt at every keystroke.
const cache = new WeakMap<Listing, Primitive[]>()

export function primitivesIn(listing: Listing): Primitive[] {
  const primitives = cache.get(listing) ?? describe(listing)
  cache.set(listing, primitives)
  return primitives
}

/**
 * Without `ref`, returns the first primitive. An unlisted name gets a placeholder, so the request can still be sent.
 */
export function findPrimitive(listing: Listing, ref?: PrimitiveRef): Primitive | undefined {
  if (!ref) return primitivesIn(listing)[0]
  const listed = primitivesIn(listing).find(({ kind, name }) => kind === ref.kind && name === ref.name)
  const schema = ref.kind === 'resource' ? undefined : { type: 'object' }
  return listed ?? { ...ref, label: ref.name, schema, examples: [], unlisted: true }
}

/** Builds the request. A resource is read by its URI alone, so a template's arguments are expanded into the URI. */
export function requestFor({ kind, name, schema }: Primitive, args: Args): McpRequest {
  if (kind !== 'resource') return { kind, name, args }
  return { kind, name: schema ? expandTemplate(name, args) : name }
}

/** The listed resource, or the filled-in template, that a URI stands for. */
export function resourceAt({ resources, templates }: Listing, uri: string): McpRequest | undefined {
  if (resources.some((resource) => resource.uri === uri)) return { kind: 'resource', name: uri }
  for (const { uriTemplate } of templates) {
    const match = matchTemplate(uriTemplate, uri)
    if (match)
      return match.exact ? { kind: 'resource', name: uriTemplate, args: match.args } : { kind: 'resource', name: uri }
  }
}

export const tablesIn = ({ resources }: Listing) =>
  resources
    .map((resource) => resource._meta?.['mcp-playground/table'])
    .filter((table): table is SqlTable => isRecord(table) && Array.isArray(table.columns))
