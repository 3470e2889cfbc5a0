import type { Tool } from '@modelcontextprotocol/client'
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker'
import { messageOf } from './failure.ts'

/** What is wrong with a tool's result, going by the output schema that its server listed. */
export function outputFaults(tool: Tool | undefined, { structuredContent, isError }: Record<string, unknown>) {
  if (!tool?.outputSchema) return []
  if (structuredContent === undefined)
    return isError ? [] : ['The server lists an outputSchema for this tool, but sent no structuredContent.']
  try {
    const validate = new CfWorkerJsonSchemaValidator().getValidator(tool.outputSchema as object)
    const { valid, errorMessage = '' } = validate(structuredContent)
    if (valid) return []
    return [`The server’s structuredContent does not match its own outputSchema. ${errorMessage.slice(0, 500)}`]
  } catch (error) {
    return [
      `The result was not checked, since the server’s outputSchema is unusable. ${messageOf(error).slice(0, 200)}`,
    ]
  }
}
