import { existsSync, readFileSync, statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { libFileMap } from 'monaco-editor/languages/features/typescript/lib/lib'
import { type Statement, typescript as ts } from 'monaco-editor/languages/features/typescript/lib/typescriptServices'
import type environment from 'virtual:types'
import { ALIASES, IMPORTABLE } from '../sandbox/importable.ts'
import { COMPILER_OPTIONS } from './compiler-options.ts'
import { mustMatch } from './patch.ts'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** What both the sandbox and Node have, beyond the language itself. */
const GLOBALS = `AbortController AbortSignal TextDecoder TextEncoder URL URLSearchParams atob btoa clearInterval
  clearTimeout console crypto performance queueMicrotask setInterval setTimeout structuredClone`.split(/\s+/)

const PROCESS = `declare const process: {
  env: {
    /** The caller's token. A host sets it when it starts the server. */
    MCP_TOKEN?: string
    [name: string]: string | undefined
  }
  argv: string[]
  exitCode?: number
  /** The sandbox sends no signals, so a listener for one is called only in a downloaded project. */
  on(event: string, listener: (...args: any[]) => void): typeof process
  once: typeof process.on
  off: typeof process.on
  nextTick(callback: () => void): void
  uptime(): number
  exit(code?: number): never
  stdin: { on(event: 'end' | 'close', listener: () => void): void; once: typeof process.stdin.on; resume(): void }
  stderr: { write(text: string): void }
}
declare function setImmediate(callback: (...args: any[]) => void): number
declare function clearImmediate(timer: number): void
interface ImportMeta { url: string }`

/** Lets the editor's own compiler follow the imports, and keeps each file that it reads. */
export function gatherTypes(): typeof environment {
  const generated: Record<string, string> = {
    '/imports.ts': [...IMPORTABLE, ...ALIASES.keys()].map((name) => `import '${name}'`).join('\n'),
    '/db.ts': `export * from './src/sandbox/modules/db.ts'`,
    '/guards.ts': `export * from './src/sandbox/modules/guards.ts'`,
    '/servers.ts': `export * from './src/sandbox/modules/servers.ts'`,
    '/globals.d.ts': `${PROCESS}\n${declareGlobals()}`,
  }
  const find = (path: string) => generated[path] ?? libFileMap[path.slice(1)] ?? fromDisk(ROOT + path)

  const files: Record<string, string> = {}
  function read(path: string) {
    const text = find(path)
    if (text !== undefined) files[path] = text
    return text
  }

  const roots = Object.keys(generated)
  const { options } = ts.convertCompilerOptionsFromJson({ ...COMPILER_OPTIONS, types: [] }, '/')
  ts.createProgram(roots, options, {
    getSourceFile: (path: string, target: unknown) => ts.createSourceFile(path, read(path) ?? '', target),
    getDefaultLibFileName: () => '/lib.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path: string) => path,
    useCaseSensitiveFileNames: () => true,
    // Node's types would offer `fetch`, `require` and `Buffer`, which the sandbox lacks.
    fileExists: (path: string) => !path.includes('/@types/') && find(path) !== undefined,
    readFile: read,
  })
  return { files, roots, options, importable: [...IMPORTABLE], aliases: [...ALIASES.keys()] }
}

function fromDisk(path: string) {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : undefined
}

/** Extracts GLOBALS, and the types that they mention, from TypeScript's declarations for a worker. */
function declareGlobals(): string {
  const text = `${libFileMap['lib.webworker.d.ts']}\n${libFileMap['lib.webworker.iterable.d.ts']}`
  const { statements } = ts.createSourceFile('worker.d.ts', text, ts.ScriptTarget.Latest, true)
  const nameOf = ({ name, declarationList }: Statement) => (name ?? declarationList?.declarations[0]?.name)?.text ?? ''
  const isType = (statement: Statement) => ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement)

  const declared = statements.map(nameOf).join('\n')
  for (const name of GLOBALS) mustMatch(declared, new RegExp(`^${name}$`, 'gm'), "TypeScript's worker declarations")

  const kept = new Set(statements.filter((statement) => GLOBALS.includes(nameOf(statement))))
  const types = statements.filter(isType)
  // A loop over a Set also visits the items that are added during the loop.
  for (const statement of kept) {
    const code = statement.getText().replace(/\/\*[^]*?\*\//g, '')
    const mentioned = new Set(code.match(/\w+/g))
    for (const type of types) if (mentioned.has(nameOf(type))) kept.add(type)
  }
  return [...kept].map((statement) => statement.getFullText()).join('')
}
