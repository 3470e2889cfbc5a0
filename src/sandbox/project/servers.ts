import { CONNECTABLE } from '../importable.ts'
import type { Kit, Part } from './kit.ts'

/** The servers that the code names, in quotes or as keys. Code that names none may build any name, so it gets all. */
export function chooseServers(code: string): readonly string[] {
  const named = CONNECTABLE.filter((name) => new RegExp(`['"\`]${name}['"\`]|[{,]\\s*${name}\\s*:`).test(code))
  return named.length > 0 ? named : CONNECTABLE
}

export const serversPart = (kit: Kit, servers: readonly string[]): Part => ({
  sources: ['servers.ts', 'servers/start.js', ...servers.map((name) => `servers/${name}.ts`)],
  files: servers.includes('monsters')
    ? { 'servers/catalog.json': kit.catalog, 'migrations/030-guards.sql': kit.guardTables }
    : {},
  readme: kit.sources['README-servers.md'],
})
