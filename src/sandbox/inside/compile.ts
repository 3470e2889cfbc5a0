import { parse, type Node } from 'acorn'
import { simple } from 'acorn-walk'
import { transform } from 'sucrase'
import { CodeError, FILE } from '../problem.ts'

/** What the compiled file is handed, in place of Node's globals. */
export interface Scope {
  require: (name: string) => unknown
  exports: object
  console: object
  process: object
  /** Called on each turn of each loop, so that an endless one can be given its line. */
  __turn: (line: number) => void
}

/** Gives a script that calls `__define` with the file as an async function. Every line keeps its number. */
export function compile(source: string) {
  try {
    const code = stripTypes(source.replace(/^\uFEFF?(#!.*)?/, ''))
    const head = '__define(({ require, exports, console, process, __turn }) => async () => {'
    return `${head}${markLoops(code)}\n})\n//# sourceURL=${FILE}`
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } }
    throw new CodeError(`Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}`, loc?.line)
  }
}

function stripTypes(source: string): string {
  try {
    return transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code
  } catch (error) {
    // Sucrase blames a slip inside `() => {…}` on the arrow. Parsing from there on, as `_ => {…}`, finds the slip.
    const { pos = 0 } = error as { pos?: number }
    const arrow = /^\s*(:[^=\n]*)?=>/.exec(source.slice(pos))
    const end = pos + (arrow?.[0].length ?? 0)
    const rest = `${source.slice(0, end).replace(/[^\n]/g, '')}_=>${source.slice(end)}`
    if (arrow && rest.length < source.length) stripTypes(rest)
    throw error
  }
}

/** Parsing also finds the errors that Sucrase lets through, such as a name declared twice. */
function markLoops(code: string) {
  const inserts: [at: number, text: string][] = []
  const mark = ({ body, loc }: Node & { body: Node }) =>
    inserts.push([body.start, `{__turn(${loc?.start.line});`], [body.end, '}'])
  simple(parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, locations: true }), {
    WhileStatement: mark,
    DoWhileStatement: mark,
    ForStatement: mark,
    ForOfStatement: mark,
  })
  inserts.sort(([a], [b]) => b - a)
  return inserts.reduce((marked, [at, text]) => marked.slice(0, at) + text + marked.slice(at), code)
}
