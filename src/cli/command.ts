/** The default export of each file in `commands/`. */
export interface Command {
  /** Its paragraph of `--help`. */
  usage: string
  run(args: string[]): Promise<void>
}

/** A mistake in what was typed. */
export class UsageError extends Error {}

/** Settles on Ctrl+C or a request to end. A second one ends the process at once. */
export const interrupted = () =>
  new Promise<void>((resolve) => {
    process.once('SIGINT', () => resolve()).once('SIGTERM', () => resolve())
  })
