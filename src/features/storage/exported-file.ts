import { z } from 'zod'
import { parseJson } from '../../host/json.ts'
import { pastJsonLimits } from '../../json-limits.ts'

interface Format<Contents> {
  name: string
  version: number
  /** Set when `contents` also reads the versions from this one on. */
  oldestVersion?: number
  /** Completes "The file was not made by …". */
  madeBy: string
  maxBytes: number
  contents: z.ZodType<Contents>
}

const Header = z.object({
  format: z.string().trim().toLowerCase(),
  version: z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]),
})

/** Reads back a JSON file that the page exported, or throws a message that names what is wrong with it. */
export async function readExported<Contents>(file: Blob, format: Format<Contents>): Promise<Contents> {
  if (file.size > format.maxBytes) throw new Error(`The file is larger than ${format.maxBytes / 1e6} MB.`)
  // Checks the start first, so that a large file picked by mistake is not read in full.
  const mayBeJson = /^\s*([[{]|$)/.test(await file.slice(0, 1000).text())
  const text = mayBeJson ? (await file.text()).trim() : ''
  return parseExported(text, format)
}

/** The same for JSON that is already text. `it` is the subject of the messages. */
export function parseExported<Contents>(text: string, format: Format<Contents>, it = 'The file'): Contents {
  const excess = pastJsonLimits(text, format.maxBytes)
  if (excess) throw new Error(`${it} is ${excess}.`)
  const json = parseJson(text, format.maxBytes)
  if (json === undefined) throw new Error(`${it} is not JSON in UTF-8. It may have been cut off or edited.`)
  const header = Header.safeParse(json).data
  if (header?.format !== format.name) throw new Error(`${it} was not made by ${format.madeBy}.`)
  if (header.version > format.version || header.version < (format.oldestVersion ?? format.version))
    throw new Error(`${it} has format version ${header.version}, and this page reads ${format.version}.`)
  const { data, error } = format.contents.safeParse(json)
  if (!error) return data
  throw new Error(`${it} is damaged at ${error.issues[0]?.path.join('.').slice(0, 100)}: ${error.issues[0]?.message}.`)
}
