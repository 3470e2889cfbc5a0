import { parse, type Node } from 'acorn'
import { simple } from 'acorn-walk'
import { transform } from 'sucrase'
import { CodeError, FILE } from '../problem.ts'

/** The values that the compiled file receives in place of Node's globals. */
export interface Scope {
  require: (name: string) => unknown
  exports: object
  console: object
  process: object
  /** Called on every iteration of every loop, so that the line of an endless loop can be reported. */
  __onLoop: (line: number) => void
}

/** Returns a script that calls `__define` with the file as an async function. Every line keeps its number. */
export function compile(source: string) {
  try {
    const code = stripTypes(source.replace(/^\uFEFF?(#!.*)?/, ''))
    const head = '__define(({ require, exports, console, process, __onLoop }) => async () => {'
    return `${head}${instrumentLoops(code)}\n})\n//# sourceURL=${FILE}`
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
 * Adds a call to `__onLoop` to each loop.
 * Parsing also finds the errors that Sucrase lets through, such as a name declared twice.
 */
function instrumentLoops(code: string) {
  const inserts: [at: number, text: string][] = []
  const mark = ({ body, loc }: Node & { body: Node }) =>
    inserts.push([body.start, `{__onLoop(${loc?.start.line});`], [body.end, '}'])
  simple(parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, locations: true }), {
    WhileStatement: mark,
    DoWhileStatement: mark,
    ForStatement: mark,
    ForOfStatement: mark,
  })
  inserts.sort(([a], [b]) => b - a)
  return inserts.reduce((marked, [at, text]) => marked.slice(0, at) + text + marked.slice(at), code)
}
