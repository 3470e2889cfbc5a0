/** The default export of each file in `commands/`. */
export interface Command {
  /** Its paragraph of `--help`. */
  usage: string
  run(args: string[]): Promise<void>
}

/** A mistake in the command's arguments. */
export class UsageError extends Error {}

/** Turns whatever `read` throws into a usage error. */
export function withUsageError<T>(read: () => T, advice = (_message: string) => '') {
  try {
    return read()
  } catch (cause) {
    const { message } = cause as Error
    throw new UsageError(message + advice(message), { cause })
  }
}

/** Resolves on Ctrl+C or SIGTERM. Repeating the signal ends the process at once. */
export const interrupted = () =>
  new Promise<void>((resolve) => {
    process.once('SIGINT', () => resolve()).once('SIGTERM', () => resolve())
  })

/** A reader such as `head` may close the pipe early, and the exit status should still be the verdict. */
export const print = (stream: NodeJS.WriteStream, text = '') =>
  new Promise((resolve) => stream.on('error', resolve).write(text && `${text}\n`, resolve))
