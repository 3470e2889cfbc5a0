import { SANDBOX_LIMITS, type Report } from './messages.ts'
import { CodeError } from './problem.ts'

const { messages, messageChars, totalChars } = SANDBOX_LIMITS

const NOUNS: Partial<Record<Report['is'], string>> = {
  console: 'console lines',
  db: 'database calls',
  log: 'log entries',
  problem: 'errors',
}

/** Counts what a server sends between two calls, and throws when that is a flood. */
export function createAllowance() {
  const counts = new Map<Report['is'], number>()
  let chars = 0
  return {
    weigh({ length }: string) {
      if (length > messageChars)
        throw new CodeError(`The server was stopped: it sent a message of over ${messageChars / 1e6} MB.`)
      if ((chars += length) > totalChars)
        throw new CodeError(`The server was stopped: it sent over ${totalChars / 1e6} MB in a row.`)
    },
    count(report: Report, loopLine?: number) {
      const count = (counts.get(report.is) ?? 0) + 1
      counts.set(report.is, count)
      if (count <= messages) return
      throw new CodeError(
        `The server was stopped after ${messages} ${NOUNS[report.is] ?? 'messages'} in a row. Is there an endless loop?`,
        ('line' in report && report.line) || loopLine,
      )
    },
    renew() {
      counts.clear()
      chars = 0
    },
  }
}
