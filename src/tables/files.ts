/** For all the files that are added at once. */
export const SIZE_LIMIT_MB = 100
export const EXTENSIONS = ['.csv', '.tsv', '.txt', '.sql']

export const isTableFile = (name: string) => EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension))

/** Refuses by name and size alone, before anything is read. */
export function checkFiles(files: { name: string; size: number }[]) {
  const other = files.find(({ name }) => !isTableFile(name))
  if (other)
    throw new Error(
      `${other.name} is not a CSV, TSV or SQL file. Save a spreadsheet as CSV, or use pg_dump --format=plain.`,
    )
  const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1e6
  if (megabytes <= SIZE_LIMIT_MB) return
  const subject = files.length === 1 ? `${files[0]!.name} is` : `These ${files.length} files are`
  throw new Error(`${subject} ${Math.ceil(megabytes)} MB, and the limit is ${SIZE_LIMIT_MB} MB. Use fewer rows.`)
}
