import type { Failure } from './request.ts'

/** The SDKs' codes for a closed connection and a timeout, which no server sent. */
const LOCAL_CODES = [-32000, -32001]

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

/** Both SDKs throw for any outcome but a result. This classifies what they throw. */
export function toFailure(error: unknown): Failure {
  const {
    code,
    status,
    data,
    message = String(error),
  } = error as { code?: unknown; status?: unknown; data?: unknown; message?: string }
  const httpStatus = [status, code].find(
    (value): value is number => typeof value === 'number' && value >= 300 && value < 600,
  )
  if (httpStatus) return { is: 'http-error', status: httpStatus, message }
  if (typeof code !== 'number' || LOCAL_CODES.includes(code)) return { is: 'failed', message }
  return { is: 'protocol-error', code, data, message: message.replace(/^MCP error -?\d+: /, '') }
}
