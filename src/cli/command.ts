/** The default export of each file in `commands/`. */
export interface Command {
  /** Its paragraph of `--help`. */
  usage: string
  run(args: string[]): Promise<void>
}

/** A mistake in the command's arguments. */
export class UsageError extends Error {}

/** Resolves on Ctrl+C or SIGTERM. Repeating the signal ends the process at once. */
export const interrupted = () =>
  new Promise<void>((resolve) => {
    process.once('SIGINT', () => resolve()).once('SIGTERM', () => resolve())
  })
