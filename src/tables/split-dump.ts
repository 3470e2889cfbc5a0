import type { DumpStatement } from '../db/run-dump.ts'
import { countLineBreaks, fileError } from './file-error.ts'

/** Only tables and their rows are kept, so these are not run. */
const SKIPPED = [
  /^(grant|revoke|reset|begin|start|commit|end|analyze|vacuum|refresh|security|lock)\b/i,
  /^set\s+(?!(session\s+)?(search_path|datestyle|time\s*zone|standard_conforming_strings)\b)/i,
  /^select\s+(pg_catalog\.)?(set_config|lo_\w+|lowrite)\b/i,
  /^(create|alter|drop)\s+(index|role|user|database|extension|policy|publication|subscription|statistics|default)\b/i,
  /^alter\s[^']*\s(owner\s+to|row\s+level\s+security|replica\s+identity|cluster\s+on|(dis|en)able\s+trigger)\b/i,
]
/** Other CREATE and ALTER statements may name what the dump lacks, as a dump of one table has a key to another. */
const MAY_FAIL = [
  /^(comment|drop|(create|alter)(?!\s+((unlogged|temp|temporary)\s+)?table\b))\b/i,
  /^alter\s[^']*\s(add\s+constraint|drop\s+(constraint|default))\b/i,
]
const HARMLESS_COMMAND = /^\\((un)?restrict|c|connect|echo|encoding|set|timing)\b/

/** A semicolon, or something in which a semicolon ends nothing. */
const TOKEN =
  /;|--.*|\/\*[^]*?\*\/|\b[eE]'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'|'[^']*'|"[^"]*"|(?<![\w$])(\$(?:[a-zA-Z_]\w*)?\$)[^]*?\1/g
const GAP = /[\s;]+|--.*|\/\*[^]*?\*\//y

/** Splits a plain dump as psql would, and picks the statements that bear on its tables. */
export function splitDump(file: string, raw: string): DumpStatement[] {
  // Otherwise a carriage return is part of a value.
  const text = /^.*\r/.test(raw) ? raw.replace(/\r\n?/g, '\n') : raw
  const statements: DumpStatement[] = []
  let at = 0
  let line = 1

  function take(end: number) {
    const taken = text.slice(at, end)
    line += countLineBreaks(taken, 0, taken.length)
    at = end
    return taken
  }
  function find(pattern: RegExp, from = at) {
    pattern.lastIndex = from
    return pattern.exec(text)
  }
  function statementEnd() {
    let token = find(TOKEN)
    while (token && token[0] !== ';') token = find(TOKEN, TOKEN.lastIndex)
    return token?.index ?? text.length
  }
  const lineEnd = () => find(/\n|$/g)!.index

  while (at < text.length) {
    const start = line
    const refuse = (problem: string) => fileError(file, `line ${start}`, problem)
    if (find(GAP)) {
      take(GAP.lastIndex)
    } else if (text[at] === '\\') {
      const command = take(lineEnd())
      if (!HARMLESS_COMMAND.test(command)) throw refuse(`Only psql can run ${command.split(/\s/)[0]!.slice(0, 20)}.`)
    } else {
      const sql = take(statementEnd())
      if (/^(rollback|abort|savepoint)\b/i.test(sql))
        throw refuse('A dump cannot roll back. Remove what it would undo.')
      if (/^[^'"(]*`/.test(sql)) throw refuse('Backticks are MySQL’s. Use a PostgreSQL dump, or export CSV files.')
      if (/^copy\s[^]*\sfrom\s+stdin\b/i.test(sql)) {
        take(lineEnd())
        const end = find(/\n\\\.(?=\n|$)/g)
        if (!end) throw refuse('The rows of this COPY never end with a line “\\.”. Was the file cut off?')
        statements.push({ sql, file, line: start, input: new Blob([take(end.index + 1).slice(1)]) })
        take(at + 2)
      } else if (!SKIPPED.some((pattern) => pattern.test(sql))) {
        statements.push({ sql, file, line: start, optional: MAY_FAIL.some((pattern) => pattern.test(sql)) })
      }
    }
  }
  return statements
}
