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
    const { code } = transform(source.replace(/^\uFEFF?(#!.*)?/, ''), {
      transforms: ['typescript', 'imports'],
      disableESTransforms: true,
    })
    const head = '__define(({ require, exports, console, process, __turn }) => async () => {'
    return `${head}${markLoops(code)}\n})\n//# sourceURL=${FILE}`
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } }
    throw new CodeError(`Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}`, loc?.line)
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
