import { SANDBOX_LIMITS, type ConsoleLine } from '../messages.ts'
import { lineOf } from '../problem.ts'

function replacer(_key: string, value: unknown) {
  if (value instanceof Map || value instanceof Set) return [...value]
  return typeof value === 'bigint' || value instanceof Error ? String(value) : value
}

export function formatValue(value: unknown): string {
  if (value instanceof Error) return value.toString()
  if (typeof value !== 'object') return String(value as string)
  try {
    const short = JSON.stringify(value, replacer)
    return short.length <= 80 ? short : JSON.stringify(value, replacer, 2)
  } catch {
    return '[an object that refers to itself]'
  }
}

export function createConsole(print: (line: ConsoleLine) => void) {
  const printAt =
    (level: ConsoleLine['level']) =>
    (...values: unknown[]) => {
      const whole = values.map(formatValue).join(' ')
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
    dir: log,
    table: log,
    trace: log,
    warn: printAt('warn'),
    error: printAt('error'),
  }
}
