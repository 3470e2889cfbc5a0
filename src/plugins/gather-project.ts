import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { typescript as ts } from 'monaco-editor/languages/features/typescript/lib/typescriptServices'
import type { Dataset } from '../dataset/monster.ts'
import { COMPILER_OPTIONS } from './compiler-options.ts'
import { mustReplace } from './patch.ts'

const PROJECT_FILES = 'src/sandbox/project/files/'
const GUARDS = 'src/sandbox/modules/guards.ts'
/** The project holds these files and every file that they import. */
const ENTRIES = ['start.js', 'db.ts', 'lib/build-database.ts', 'lib/postgres-thread.js', 'lib/hosts.js']

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`

/** Every file of a downloaded project but `server.ts`, by path. */
export function gatherProject(dataset: Dataset): Record<string, string> {
  const { sources, packages } = gatherSources()
  const server = {
    type: 'stdio',
    command: 'node',
    args: ['${workspaceFolder}/start.js'],
    env: { MCP_TOKEN: 'demo-editor' },
  }
  return {
    ...sources,
    ...dataFiles(dataset),
    'README.md': read(`${PROJECT_FILES}README.md`),
    'lib/LICENSE': read('LICENSE'),
    'package.json': json({
      name: 'my-mcp-server',
      version: '1.0.0',
      private: true,
      type: 'module',
      engines: JSON.parse(read('package.json')).engines,
      scripts: { start: 'node start.js', hosts: 'node lib/hosts.js', check: 'tsc' },
      dependencies: pinned(packages),
      devDependencies: pinned(['@types/node', 'typescript']),
    }),
    // PGlite and WebAssembly need the DOM's types.
    'tsconfig.json': json({
      compilerOptions: { ...COMPILER_OPTIONS, lib: [...COMPILER_OPTIONS.lib, 'dom'], types: ['node'] },
    }),
    '.gitignore': 'node_modules\n.cache\n',
    '.cursor/mcp.json': json({ mcpServers: { 'my-server': server } }),
    '.vscode/mcp.json': json({ servers: { 'my-server': server } }),
  }
}

/** Copies this repository's files, changing nothing but the paths by which they import each other. */
function gatherSources() {
  const sources: Record<string, string> = {}
  const packages = new Set<string>()
  // A loop over a Set also visits the items that are added during the loop.
  const paths = new Set([GUARDS, ...ENTRIES.map((entry) => PROJECT_FILES + entry)])
  for (const path of paths) {
    let text = read(path)
    for (const name of new Set(ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName))) {
      if (name.startsWith('node:') || name === './server.ts') continue
      if (!name.startsWith('.')) {
        packages.add(name.split('/', name.startsWith('@') ? 2 : 1).join('/'))
        continue
      }
      const imported = posix.join(path, '..', name)
      paths.add(imported)
      const moved = posix.relative(posix.dirname(pathInProject(path)), pathInProject(imported))
      text = mustReplace(text, `'${name}'`, `'${moved.startsWith('.') ? '' : './'}${moved}'`, path)
    }
    sources[pathInProject(path)] = text
  }
  return { sources, packages }
}

const pathInProject = (path: string) =>
  path === GUARDS ? 'guards.ts' : path.replace(PROJECT_FILES, '').replace(/^src\//, 'lib/')

/** The versions that the site itself runs. */
function pinned(names: Iterable<string>) {
  const versionOf = (name: string): string => JSON.parse(read(`node_modules/${name}/package.json`)).version
  return Object.fromEntries([...names].sort().map((name) => [name, versionOf(name)]))
}

function dataFiles({ about: { id, title, credit, url }, licence, monsters }: Dataset) {
  const terms = id === 'sample' ? read('LICENSE') : licence
  const notice = terms
    ? 'The data is bound by `LICENSE` in this folder, which must travel with every copy.'
    : 'The data came with no licence. Ask its owner before you share it.'
  return {
    'data/monsters.json': json({ format: 1, about: { id, title, credit, url }, monsters }),
    'data/README.md': `${[`# ${title}`, credit, url, notice].filter(Boolean).join('\n\n')}\n`,
    ...(terms && { 'data/LICENSE': terms }),
  }
}
