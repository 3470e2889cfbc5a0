import { UsageError } from './command.ts'

export function readPort(option: string, typed: string) {
  if (/^\d+$/.test(typed.trim()) && Number(typed) <= 65_535) return Number(typed)
  throw new UsageError(`${option} takes a port from 1 to 65535, or 0 for any free one, not "${typed}".`)
}

export function explainPortError(cause: NodeJS.ErrnoException & { port?: number }): never {
  const problem = { EADDRINUSE: 'is already in use', EACCES: 'needs rights that you lack' }[cause.code ?? '']
  if (!problem) throw cause
  throw new Error(`Port ${cause.port} ${problem}. Choose another, or 0 for any free one.`, { cause })
}
