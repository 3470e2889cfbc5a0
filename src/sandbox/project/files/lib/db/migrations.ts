import { readdirSync, readFileSync } from 'node:fs'

const FOLDER = new URL('../../migrations/', import.meta.url)

/** The files of migrations/, in order. A `.sql` file is run, and `020-orders.csv` is copied into the table `orders`. */
export function readMigrations(): { name: string; sql: string; csv?: Buffer }[] {
  const names = readdirSync(FOLDER).filter((name) => /\.(sql|csv)$/i.test(name))
  return names.sort().map((name) => {
    const bytes = readFileSync(new URL(encodeURIComponent(name), FOLDER))
    const [, table] = /^[\d-]*(.+)\.csv$/i.exec(name) ?? []
    if (!table) return { name, sql: new TextDecoder().decode(bytes) }
    return { name, sql: `COPY "${table}" FROM STDIN (FORMAT csv, HEADER)`, csv: bytes }
  })
}
