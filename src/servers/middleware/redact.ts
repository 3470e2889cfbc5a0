// Masks e-mail addresses and removes secrets. It looks at every value, not only at known fields: people type
// addresses and codes into their notes.
import { isInputRequiredResult, type CallToolResult, type Result, type Server } from '@modelcontextprotocol/server'

type Middleware = Parameters<Server['use']>[1]

const SECRET_FIELD = /^(access_?code|password|secret|token)$/i
const ACCESS_CODE = /KEY-[A-Z\d]{4}-[A-Z\d]{4}/gi
const LOCAL = "[\\p{L}\\p{N}!#$%&'*+/=?^_`{|}~.-]"
// The look-behind starts a match only where a word starts, which keeps the search linear.
const ADDRESS = new RegExp(String.raw`(?<!${LOCAL})(${LOCAL})${LOCAL}*@([\p{L}\p{N}-]+\.[\p{L}\p{N}.-]+)`, 'gu')

export const mask = (text: string) => text.replace(ACCESS_CODE, '[secret]').replace(ADDRESS, '$1***@$2')

/** `noteIn` names a list of sentences in `structuredContent`, which then says that something was hidden. */
export const redact =
  ({ noteIn }: { noteIn?: string } = {}): Middleware =>
  async (request, ctx, next) => {
    const result = await next(request, ctx)
    if (request.method.endsWith('/list') || isInputRequiredResult(result)) return result
    const shown = clean(result) as Result
    const { structuredContent: data, content } = shown as CallToolResult
    const json = JSON.stringify(data)
    if (!noteIn || json === JSON.stringify(result.structuredContent)) return shown

    const { [noteIn]: notes = [] } = data as Record<string, string[]>
    const noted = { ...(data as object), [noteIn]: [...notes, 'E-mail addresses were masked and secrets removed.'] }
    return {
      ...shown,
      structuredContent: noted,
      content: content.map((block) =>
        block.type === 'text' && block.text === json ? { ...block, text: JSON.stringify(noted) } : block,
      ),
    }
  }

function clean(data: unknown): unknown {
  const json = JSON.stringify(data, (field, value: unknown) => {
    if (SECRET_FIELD.test(field)) return undefined
    if (typeof value !== 'string') return value
    return field === 'text' ? cleanText(value) : mask(value)
  })
  return JSON.parse(json)
}

/** A text block often holds JSON, whose fields must go too. */
function cleanText(text: string) {
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch {
    return mask(text)
  }
  const cleaned = JSON.stringify(clean(data))
  return cleaned === JSON.stringify(data) ? text : cleaned
}
