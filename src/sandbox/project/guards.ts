import type { Kit, Part } from './kit.ts'

/** The guards that remember earlier calls, and their stores. */
const STORES: Record<string, { base: string; memory: string; postgres: string }> = {
  idempotent: { base: 'baseIdempotent', memory: 'memoryKeyStore', postgres: 'pgKeyStore' },
  rateLimit: { base: 'baseRateLimit', memory: 'memoryRateStore', postgres: 'pgRateStore' },
}

/** Writes a `guards.ts` with only the names that the server imports. */
export function guardsPart(kit: Kit, names: Set<string>, hasDatabase: boolean): Part {
  const imports: string[] = []
  const exports: string[] = []
  const definitions: string[] = []
  const pgStores: string[] = []

  for (const [name, path] of Object.entries(kit.guards)) {
    if (!names.has(name)) continue
    const store = STORES[name]
    if (!store) {
      exports.push(`export { ${name} } from './${path}'`)
      continue
    }
    const { base, memory, postgres } = store
    imports.push(`import { ${name} as ${base}, ${memory} } from './${path}'`)
    if (hasDatabase) pgStores.push(postgres)
    definitions.push(`// One store for all connections, since HTTP builds a server for each request.
const ${name}Store = ${hasDatabase ? `postgres ? ${postgres}(postgres) : ` : ''}${memory}()
export const ${name}: typeof ${base} = (options) => ${base}({ store: ${name}Store, ...options })`)
  }
  if (pgStores.length > 0)
    imports.push(`import { ${pgStores.join(', ')} } from './lib/pg-stores.ts'`, "import { postgres } from './db.ts'")
  if (names.has('Middleware')) {
    imports.unshift("import type { Server } from '@modelcontextprotocol/server'")
    definitions.push("export type Middleware = Parameters<Server['use']>[1]")
  }
  if (names.has('log')) definitions.push('export const log = (entry: object) => console.error(JSON.stringify(entry))')

  const text = [imports.join('\n'), exports.join('\n'), ...definitions].filter(Boolean).join('\n\n')
  return {
    files: { 'guards.ts': `${text}\n`, ...(pgStores.length > 0 && { 'migrations/030-guards.sql': kit.guardTables }) },
  }
}
