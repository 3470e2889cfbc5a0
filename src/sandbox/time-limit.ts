import { LIMITS } from '../db/database.ts'
import { SANDBOX_LIMITS } from './messages.ts'

const { answerMs, longestMs } = SANDBOX_LIMITS

/** Times the server's start, or one request. Time spent waiting for the user is not given to it. */
export function createTimeLimit() {
  let [quietMs, totalMs] = [0, 0]
  return {
    /**
     * Adds the time that has passed, and returns the limit that it went over, if any.
     * `dbWaitMs` is how long the server has been waiting for the database's next answer.
     */
    add(ms: number, dbWaitMs: number) {
      if (dbWaitMs === 0) quietMs += ms
      // No statement runs for this long, so Postgres is still downloading or is leased. That is not the server's doing.
      if (dbWaitMs <= LIMITS.statementMs) totalMs += ms
      if (quietMs > answerMs) return answerMs
      return totalMs > longestMs ? longestMs : undefined
    },
    noteProgress: () => void (quietMs = 0),
  }
}

export const notStarted = (limitMs: number) =>
  `The server was stopped: it had not started after ${limitMs / 1000} s. ` +
  'Does an await never end, or is serveStdio never called?'

export const notAnswered = (subject: string, limitMs: number) =>
  `The server was stopped: ${subject} gave no answer within ${limitMs / 1000} s. Does a loop or an await never end? ` +
  (limitMs === answerMs
    ? `A call that reports its progress may take up to ${longestMs / 1000} s.`
    : 'Only a downloaded project can take longer.')
