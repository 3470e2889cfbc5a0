import { format } from 'node-inspect-extracted'
import { SANDBOX_LIMITS, type ConsoleLine } from '../messages.ts'
import { lineOf } from '../problem.ts'

/** Formats as Node's console does, but leaves out an error's stack, which is mostly the sandbox's own code. */
export const formatValues = (...values: unknown[]) =>
  format(...values.map((value) => (value instanceof Error ? String(value) : value)))

export function createConsole(print: (line: ConsoleLine) => void) {
  const printAt =
    (level: ConsoleLine['level']) =>
    (...values: unknown[]) => {
      const whole = formatValues(...values)
      const over = whole.length - SANDBOX_LIMITS.consoleChars
      const text = over > 0 ? `${whole.slice(0, -over)}… (${over} more characters)` : whole
      print({ level, text, line: lineOf(new Error()) })
    }
  const log = printAt('log')
  return {
    ...console,
    log,
    info: log,
    debug: log,
    dir: (value: unknown) => log(value),
    table: log,
    trace: log,
    warn: printAt('warn'),
    error: printAt('error'),
  }
}
