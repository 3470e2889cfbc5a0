import type { UserTable } from '../db/user-tables.ts'
import type { Choice } from './choice.ts'
import { convertTable } from './convert.ts'
import { readCsv } from './csv.ts'
import { readDumps, type RunDump } from './dump.ts'
import { countLineBreaks, fileError } from './file-error.ts'
import { checkFiles } from './files.ts'
import { distinctNames, unshadowed } from './names.ts'
import { previewTable } from './preview.ts'

export type UserFile = Pick<File, 'name' | 'size' | 'arrayBuffer'>

async function readText(file: UserFile) {
  const bytes = await file.arrayBuffer()
  const refuse = (text: string, at: number) =>
    fileError(
      file.name,
      `line ${countLineBreaks(text, 0, at) + 1}`,
      text.startsWith('PGDMP')
        ? 'This is an archive of pg_dump. Use --format=plain.'
        : 'This is not UTF-8 text. Save the file as UTF-8, which Excel calls “CSV UTF-8”.',
    )
  let text
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    text = new TextDecoder().decode(bytes)
    throw refuse(text, text.indexOf('\uFFFD'))
  }
  if (text.includes('\0')) throw refuse(text, text.indexOf('\0'))
  return { name: file.name, text }
}

/**
 * Reads CSV files and dumps, and changes nothing. Gives a preview of each table, and the function that makes the tables.
 * `builtIn` names the tables that the database has of its own.
 */
export async function readFiles(files: UserFile[], runDump: RunDump, builtIn: string[] = []) {
  checkFiles(files)
  const texts = await Promise.all(files.map(readText))
  const dumps = texts.filter(({ name }) => /\.sql$/i.test(name))
  const sources = texts.filter((each) => !dumps.includes(each)).map(({ name, text }) => readCsv(name, text))
  if (dumps.length > 0) sources.push(...(await readDumps(dumps, runDump)))

  const found = sources.map(previewTable)
  const names = distinctNames(found.map(({ name }) => unshadowed(name, builtIn)))
  const previews = found.map((preview, at) => {
    const name = names[at]!
    const renamed = name === preview.name ? [] : [`Named ${name}, since ${preview.name} is taken.`]
    return { ...preview, name, notes: [...renamed, ...preview.notes] }
  })

  function convert(at: number, choices?: (Choice | undefined)[]): UserTable {
    const table = convertTable(sources[at]!, previews[at]!, choices)
    for (const column of table.columns)
      column.references &&= column.references.replace(/^[^.]+/, (target) => unshadowed(target, builtIn))
    return table
  }
  return { previews, convert }
}
