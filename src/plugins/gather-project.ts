import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { posix } from 'node:path'
import { toCatalog } from '../dataset/catalog.ts'
import type { Dataset } from '../dataset/monster.ts'
import { taskFileSchema } from '../evals/tasks/format.ts'
import { IMPORTABLE } from '../sandbox/importable.ts'
import { importsOf, packageOf, pathOf } from '../sandbox/project/imports.ts'
import { json, ROLES, type Kit } from '../sandbox/project/kit.ts'
import { guardTables } from '../servers/pg-stores.ts'
import { bestiaryMigrations } from './bestiary-migrations.ts'
import { COMPILER_OPTIONS } from './compiler-options.ts'
import { mustReplace } from './patch.ts'

const PROJECT_FILES = 'src/sandbox/project/files/'
const GUARDS = 'src/sandbox/modules/guards.ts'
/** Where this repository's files go in a project. The first match counts, and any other goes straight into lib/. */
const FOLDERS = {
  'src/servers/middleware/': 'lib/guards/',
  'src/db/': 'lib/db/',
  'src/evals/tasks/': 'lib/tasks/',
  'src/servers/monsters/accounts.ts': 'lib/',
  'src/servers/monsters/tools/': 'lib/monsters/tools/',
  'src/servers/monsters/': 'lib/monsters/',
  'src/servers/weather/': 'lib/weather/',
  'src/servers/expeditions/': 'lib/expeditions/',
  'src/dataset/': 'lib/dataset/',
}

const inRepository = (path: string) => new URL(`../../${path}`, import.meta.url)
const read = (path: string) => readFileSync(inRepository(path), 'utf8')

export function gatherProject(dataset: Dataset): Kit {
  const guards = { ...guardFiles(), verifyToken: `${PROJECT_FILES}lib/caller.ts` }
  const own = readdirSync(inRepository(PROJECT_FILES), { recursive: true, encoding: 'utf8' })
    .map((path) => PROJECT_FILES + path.replaceAll('\\', '/'))
    .filter((path) => statSync(inRepository(path)).isFile())
  const { sources, packages } = gatherSources([...own, ...Object.values(guards), 'src/servers/pg-stores.ts'])
  return {
    sources: {
      ...sources,
      'lib/LICENSE': read('LICENSE'),
      'test/tasks.schema.json': json(taskFileSchema()),
      // PGlite and WebAssembly need the DOM's types.
      'tsconfig.json': json({
        compilerOptions: { ...COMPILER_OPTIONS, lib: [...COMPILER_OPTIONS.lib, 'dom'], types: ['node'], allowJs: true },
      }),
    },
    versions: versionsOf([...packages, ...IMPORTABLE.map(packageOf), 'typescript', '@types/node']),
    engines: JSON.parse(read('package.json')).engines,
    guards: Object.fromEntries(Object.entries(guards).map(([name, path]) => [name, pathInProject(path)])),
    guardTables: guardTables(ROLES.server).trimStart(),
    catalog: json(toCatalog(dataset, [])),
    bestiary: bestiaryMigrations(dataset, read('LICENSE')),
  }
}

/** The file of each value that the sandbox's `guards.ts` passes on. */
function guardFiles() {
  const exported = importsOf(read(GUARDS).replaceAll(/^import .*|type \w+|\w+ as /gm, ''))
  return Object.fromEntries(
    exported.flatMap(({ from, names = [] }) => names.map((name) => [name, pathOf(from, GUARDS)!])),
  )
}

/** Copies these files and all that they import, and mends the paths by which they import each other. */
function gatherSources(entries: string[]) {
  const sources: Record<string, string> = {}
  const packages = new Set<string>()
  // A loop over a Set also visits the items that are added during the loop.
  const paths = new Set(entries)
  for (const path of paths) {
    let text = read(path)
    const target = pathInProject(path)
    for (const name of new Set(/\.[jt]s$/.test(path) ? importsOf(text).map(({ from }) => from) : [])) {
      const imported = pathOf(name, path)
      if (!imported) packages.add(packageOf(name))
      if (!imported || imported === `${PROJECT_FILES}server.ts`) continue
      paths.add(imported)
      const moved = posix.relative(posix.dirname(target), pathInProject(imported))
      text = mustReplace(text, `'${name}'`, `'${moved.startsWith('.') ? '' : './'}${moved}'`, path)
    }
    if (target in sources) throw new Error(`${path} and another file would both be ${target} in a project.`)
    sources[target] = text
  }
  return { sources, packages }
}

function pathInProject(path: string) {
  if (path.startsWith(PROJECT_FILES)) return path.slice(PROJECT_FILES.length)
  const [, folder = 'lib/'] = Object.entries(FOLDERS).find(([from]) => path.startsWith(from)) ?? []
  return folder + posix.basename(path)
}

/** The installed version of each package, and of its types if they are apart. */
function versionsOf(names: string[]): Record<string, string> {
  const manifest = (name: string) => `node_modules/${name}/package.json`
  const installed = names
    .filter((name) => !/^(node:|\.)/.test(name))
    .flatMap((name) => (existsSync(inRepository(manifest(`@types/${name}`))) ? [name, `@types/${name}`] : [name]))
  return Object.fromEntries(installed.map((name) => [name, JSON.parse(read(manifest(name))).version]))
}
