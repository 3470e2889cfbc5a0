import { parse, type Node } from 'acorn'
import { simple } from 'acorn-walk'
import { transform } from 'sucrase'
import { CodeError, FILE } from '../problem.ts'

/** The values that the compiled file receives in place of Node's globals. */
const SCOPE = [
  'require',
  'exports',
  'console',
  'process',
  'Buffer',
  'fetch',
  'setTimeout',
  'setInterval',
  'setImmediate',
  'clearImmediate',
  // Stands for `import.meta`.
  '__meta',
  // Called on every iteration of every loop, so that the line of an endless loop can be reported.
  '__onLoop',
] as const
export type Scope = Record<(typeof SCOPE)[number], unknown>

/** Returns a script that calls `__define` with the file as an async function. Every line keeps its number. */
export function compile(source: string) {
  try {
    const code = stripTypes(source.replace(/^\uFEFF?(#!.*)?/, ''))
    const head = `__define(({ ${SCOPE.join(', ')} }) => async () => {`
    return `${head}${instrument(code)}\n})\n//# sourceURL=${FILE}`
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } }
    throw new CodeError(`Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}`, loc?.line)
  }
}

function stripTypes(source: string): string {
  try {
    return transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code
  } catch (error) {
    // Sucrase reports a syntax error inside `() => {…}` at the arrow.
    // Parsing the rest as `_ => {…}` finds its real line.
    const { pos = 0 } = error as { pos?: number }
    const arrow = /^\s*(:[^=\n]*)?=>/.exec(source.slice(pos))
    const end = pos + (arrow?.[0].length ?? 0)
    const rest = `${source.slice(0, end).replace(/[^\n]/g, '')}_=>${source.slice(end)}`
    if (arrow && rest.length < source.length) stripTypes(rest)
    throw error
  }
}

/**
 * Adds a call to `__onLoop` to each loop, and replaces `import.meta`, which a script may not hold.
 * Parsing also finds the errors that Sucrase lets through, such as a name declared twice.
 */
function instrument(code: string) {
  const edits: [start: number, end: number, text: string][] = []
  const mark = ({ body, loc }: Node & { body: Node }) =>
    edits.push([body.start, body.start, `{__onLoop(${loc?.start.line});`], [body.end, body.end, '}'])
  const options = { allowAwaitOutsideFunction: true, allowImportExportEverywhere: true, locations: true }
  simple(parse(code, { ecmaVersion: 'latest', ...options }), {
    WhileStatement: mark,
    DoWhileStatement: mark,
    ForStatement: mark,
    ForOfStatement: mark,
    MetaProperty: ({ meta, start, end }) => meta.name === 'import' && edits.push([start, end, '__meta']),
  })
  edits.sort(([a], [b]) => b - a)
  return edits.reduce((edited, [start, end, text]) => edited.slice(0, start) + text + edited.slice(end), code)
}
