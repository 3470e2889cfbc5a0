import type { UserTable } from '../../db/user-tables.ts'
import { ALIASES, type Importable } from '../importable.ts'
import { chooseData, databasePart, type LessonTables } from './database.ts'
import { guardsPart } from './guards.ts'
import { importsOf, packageOf, pathOf, withoutComments, wordsIn } from './imports.ts'
import { json, type Kit, type Part } from './kit.ts'
import { chooseServers, serversPart } from './servers.ts'

const STDIO = {
  type: 'stdio',
  command: 'node',
  args: ['${workspaceFolder}/start.js'],
  env: { MCP_TOKEN: 'demo-editor' },
}

const EVERY_PROJECT: Part = {
  sources: [
    'start.js',
    'http.ts',
    'lib/hosts.js',
    'lib/LICENSE',
    'test/server.test.ts',
    'tsconfig.json',
    '.github/workflows/ci.yml',
  ],
  files: {
    '.gitignore': 'node_modules\n.cache\n',
    '.cursor/mcp.json': json({ mcpServers: { 'my-server': STDIO } }),
    '.vscode/mcp.json': json({ servers: { 'my-server': STDIO } }),
  },
  scripts: { start: 'node start.js', http: 'tsx http.ts', hosts: 'node lib/hosts.js', check: 'tsc' },
}

interface Work {
  code: string
  userTables?: UserTable[]
  lessonTables?: LessonTables
  /** The text of a task file. */
  tasks?: string
}

/** The files of a project that holds what this server uses, and the user's tables that are among them. */
export function assembleProject(kit: Kit, { code, userTables = [], lessonTables, tasks }: Work) {
  const imported = importedNames(code)
  const servers = imported.has('./servers.ts') ? chooseServers(withoutComments(code)) : []
  const ownData = imported.has('./db.ts') ? chooseData(kit, withoutComments(code), userTables, lessonTables) : undefined
  const data = servers.includes('monsters') ? { tables: [], ...ownData, withBestiary: true } : ownData

  /** What an importable module brings. A package needs no entry: it becomes a dependency. */
  const modules: Partial<Record<Importable, (names: Set<string>) => Part | undefined>> = {
    './guards.ts': (names) => guardsPart(kit, names, ownData !== undefined),
    './servers.ts': () => serversPart(kit, servers),
  }
  const parts = [EVERY_PROJECT, ...[...imported].map(([from, names]) => modules[from as Importable]?.(names) ?? {})]
  if (data) parts.push(databasePart(kit, data))
  if (tasks)
    parts.push({ sources: ['test/tasks.test.ts', 'test/tasks.schema.json'], files: { 'test/tasks.json': tasks } })

  const files = new Map<string, string | Blob>([['server.ts', code]])
  for (const part of parts) {
    for (const path of part.sources ?? []) files.set(path, kit.sources[path]!)
    for (const [path, content] of Object.entries(part.files ?? {})) files.set(path, content)
  }
  const packages = addImports(kit, files)
  const tests = [...files.keys()].filter((path) => path.endsWith('.test.ts'))
  const scripts = Object.assign(
    { test: `tsx --test ${tests.join(' ')}` },
    ...parts.map((part) => part.scripts),
  ) as object
  files.set('package.json', packageJson(kit, packages, scripts))
  files.set('README.md', [kit.sources['README.md'], ...parts.map(({ readme }) => readme)].filter(Boolean).join('\n'))
  return { files, tables: data?.tables ?? [] }
}

/** The names that the code takes from each module. Where it imports a whole module, any word in it may be one. */
function importedNames(code: string) {
  const imported = new Map<string, Set<string>>()
  for (const { from, names = wordsIn(withoutComments(code)) } of importsOf(code)) {
    const module = ALIASES.get(from) ?? from
    imported.set(module, new Set([...(imported.get(module) ?? []), ...names]))
  }
  return imported
}

/** Adds every file that these import, and returns the packages that they all import. */
function addImports({ sources }: Kit, files: Map<string, string | Blob>) {
  const packages = new Set<string>()
  // A loop over a Map also visits the entries that are added during the loop.
  for (const [importer, text] of files) {
    if (typeof text !== 'string' || !/\.[jt]s$/.test(importer)) continue
    for (const { from } of importsOf(text)) {
      const path = pathOf(from, importer)
      if (path === undefined) packages.add(packageOf(from))
      else if (!files.has(path) && Object.hasOwn(sources, path)) files.set(path, sources[path]!)
    }
  }
  return [...packages]
}

function packageJson({ versions, engines }: Kit, packages: string[], scripts: object) {
  const pinned = (names: string[]) =>
    Object.fromEntries(names.sort().flatMap((name) => (Object.hasOwn(versions, name) ? [[name, versions[name]]] : [])))
  return json({
    name: 'my-mcp-server',
    version: '1.0.0',
    private: true,
    type: 'module',
    engines,
    scripts,
    dependencies: pinned(packages),
    devDependencies: pinned(['typescript', ...['node', ...packages].map((name) => `@types/${name}`)]),
  })
}
