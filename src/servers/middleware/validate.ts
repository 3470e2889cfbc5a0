// The SDK checks a tool's schemas next to its handler. This guard checks them further out: bad arguments get a code
// and reach no later guard, and a result must still fit its schema after `redact` has changed it.
import {
  isInputRequiredResult,
  type RegisteredTool,
  type Server,
  type StandardSchemaV1,
} from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

/** `tools` holds what `registerTool` returned, by name. */
export const validate =
  (tools: Record<string, RegisteredTool>): Middleware =>
  async (request, ctx, next) => {
    if (request.method !== 'tools/call') return next(request, ctx)
    const { inputSchema, outputSchema } = tools[String(request.params?.name)] ?? {}

    const faults = await faultsOf(inputSchema, request.params?.arguments ?? {})
    if (faults)
      return {
        isError: true,
        content: [{ type: 'text', text: `invalid_arguments: ${faults}` }],
        _meta: { 'mcp-playground/error': { code: 'invalid_arguments' } },
      }

    const result = await next(request, ctx)
    if (result.isError || isInputRequiredResult(result)) return result
    const broken = await faultsOf(outputSchema, result.structuredContent)
    if (broken) throw new Error(`The result does not fit the tool's output schema. ${broken}`)
    return result
  }

/** Names each field at fault and what it allows, so that a model's second try is right. */
async function faultsOf(schema: StandardSchemaV1 | undefined, value: unknown) {
  const { issues } = (await schema?.['~standard'].validate(value)) ?? {}
  const sentences = issues?.map((issue) => {
    const field = (issue.path ?? []).map((step) => String(typeof step === 'object' ? step.key : step)).join('.')
    if (field) return `${field}: ${issue.message}.`
    // Zod lists the unknown keys, and its objects list the known ones.
    const [{ keys }, { shape }] = [issue as { keys?: string[] }, schema as { shape?: object }]
    if (!keys || !shape) return `${issue.message}.`
    return `Unknown argument: ${keys.join(', ').slice(0, 200)}. This tool takes ${Object.keys(shape).join(', ')}.`
  })
  return sentences?.join(' ')
}
