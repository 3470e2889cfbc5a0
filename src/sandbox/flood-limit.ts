import { SANDBOX_LIMITS, type FromSandbox } from './messages.ts'
import { CodeError } from './problem.ts'

const { messages, messageChars, totalChars } = SANDBOX_LIMITS

const NOUNS: Partial<Record<FromSandbox['is'], string>> = {
  connect: 'connections',
  'to-server': 'messages to other servers',
  console: 'console lines',
  db: 'database calls',
  log: 'log entries',
  problem: 'errors',
}

/** Counts what a server sends between two calls from the client, and throws when it goes over SANDBOX_LIMITS. */
export function createFloodLimit() {
  const counts = new Map<FromSandbox['is'], number>()
  let chars = 0
  return {
    countSize({ length }: string) {
      if (length > messageChars)
        throw new CodeError(`The server was stopped: it sent a message of over ${messageChars / 1e6} MB.`)
      if ((chars += length) > totalChars)
        throw new CodeError(`The server was stopped: it sent over ${totalChars / 1e6} MB in a row.`)
    },
    countMessage(message: FromSandbox, loopLine?: number) {
      const count = (counts.get(message.is) ?? 0) + 1
      counts.set(message.is, count)
      if (count <= messages) return
      throw new CodeError(
        `The server was stopped after ${messages} ${NOUNS[message.is] ?? 'messages'} in a row. Is there an endless loop?`,
        ('line' in message && message.line) || loopLine,
      )
    },
    reset() {
      counts.clear()
      chars = 0
    },
  }
}
