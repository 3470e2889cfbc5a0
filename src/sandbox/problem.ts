/** The name that the learner's file has in stack traces. */
export const FILE = 'server.ts'

export interface Problem {
  message: string
  line?: number
  /** The server has stopped, or never started. */
  fatal: boolean
  /** A handler returned something that is no result. The reply that follows does not say so. */
  wrongResult?: boolean
}

export class CodeError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message)
  }
}

export class WrongResult extends CodeError {}

/** The innermost line of the learner's file in the error's stack. */
export function lineOf(error: unknown) {
  if (error instanceof CodeError && error.line) return error.line
  const stack = error instanceof Error ? error.stack : undefined
  const line = stack?.match(/(?:at |\(|@)server\.ts:(\d+)/)?.[1]
  return line ? Number(line) : undefined
}
