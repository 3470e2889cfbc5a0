import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { DATABASE_CONFIG } from '../dataset/database-config.ts'
import type { Postgres } from '../db/engine.ts'
import { isNumberStyle, type Style } from '../tables/cells.ts'
import { settle } from '../tables/choice.ts'
import { fileError, quoted } from '../tables/file-error.ts'
import { isTableFile } from '../tables/files.ts'
import type { ColumnPreview } from '../tables/preview.ts'
import { readFiles, type UserFile } from '../tables/read-files.ts'
import { UsageError } from './command.ts'
import { log } from './log.ts'
import { startBundledPostgres } from './postgres.ts'

interface DataOptions {
  data: string[]
  dates?: string
  decimal?: string
}

function readStyle(option: string, typed: string | undefined, styles: Style[]) {
  const style = styles.find((each) => each === typed?.trim().toLowerCase())
  if (typed !== undefined && !style) throw new UsageError(`${option} takes ${styles.join(' or ')}, not "${typed}".`)
  return style
}

async function filesAt(path: string): Promise<UserFile[]> {
  const found = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new UsageError(`--data: there is no file or folder "${path}".`, { cause }) : cause
  })
  if (!found.isDirectory())
    return [
      { name: basename(path), size: found.size, arrayBuffer: async () => new Uint8Array(await readFile(path)).buffer },
    ]
  // In a folder, a .txt file is more likely a note than a table.
  const names = (await readdir(path)).filter((name) => isTableFile(name) && !/^(\.|~\$)|\.txt$/i.test(name)).sort()
  if (names.length === 0) throw new UsageError(`--data: the folder "${path}" holds no CSV, TSV or SQL file.`)
  return (await Promise.all(names.map((name) => filesAt(join(path, name))))).flat()
}

/** A Postgres that holds the files' tables, and no bestiary. Throws if any file can't be read. */
export async function startWithData(options: DataOptions) {
  const withoutSchemas = DATABASE_CONFIG.searchPath.filter((schema) => schema !== 'public')
  const db = startBundledPostgres({ ...DATABASE_CONFIG, withoutSchemas })
  try {
    await loadData(db, options)
    return db
  } catch (error) {
    await db.close()
    throw error
  }
}

async function loadData(db: Postgres, options: DataOptions) {
  const dates = readStyle('--dates', options.dates, ['dmy', 'mdy'])
  const decimal = readStyle('--decimal', options.decimal, ['point', 'comma'])

  function choose(file: string, column: ColumnPreview) {
    if (!column.ambiguous) return undefined
    const isNumber = isNumberStyle(column.readings[0]!.style)
    const choice = { style: isNumber ? decimal : dates }
    if (!settle(column, choice).undecided) return choice
    const advice = isNumber
      ? 'its mark may set off decimals or thousands. Add --decimal point or --decimal comma.'
      : 'the date may have the day or the month first. Add --dates dmy or --dates mdy.'
    const { cell, place } = column.ambiguous
    throw fileError(file, place, `${quoted(cell)} in ${column.name} is ambiguous: ${advice}`)
  }

  const files = (await Promise.all(options.data.map(filesAt))).flat()
  const { previews, convert } = await readFiles(files, (statements) => db.runDump(statements))
  const tables = previews.map(({ file, columns }, at) =>
    convert(
      at,
      columns.map((column) => choose(file, column)),
    ),
  )
  await db.setUserTables(tables)
  for (const { file, name, rows, notes } of previews) log('table', { file, name, rows, notes })
}
