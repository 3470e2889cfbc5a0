// The SDK drops the requests that are open when stdin ends, so `cat frames.jsonl | node start.js` would print nothing.
import { PassThrough } from 'node:stream'
import { isJSONRPCNotification, isJSONRPCRequest, isJSONRPCResponse } from '@modelcontextprotocol/server'

/** Long enough for the first start, which builds the database. */
const TIMEOUT_MS = 60_000

/**
 * Gives the server a stdin that stays open until every request is answered. Call it before the server is imported.
 * Resolves when the server has nothing more to do.
 */
export function finishRequests() {
  const { stdin, stdout } = process
  const input = new PassThrough()
  Object.defineProperty(process, 'stdin', { value: input })
  const unanswered = new Set()

  function pass(line) {
    const message = parse(line)
    // A subscription is a request that is never answered.
    if (isJSONRPCRequest(message) && message.method !== 'subscriptions/listen') unanswered.add(message.id)
    if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled')
      unanswered.delete(message.params?.requestId)
    input.write(`${line}\n`)
  }

  return new Promise((resolve) => {
    function finishIfAnswered() {
      if (!stdin.readableEnded || unanswered.size > 0) return
      input.end()
      resolve()
    }

    const write = stdout.write.bind(stdout)
    stdout.write = (text, ...rest) => {
      const message = parse(text)
      if (isJSONRPCResponse(message) && unanswered.delete(message.id)) setImmediate(finishIfAnswered)
      return write(text, ...rest)
    }

    // The decoder drops a byte order mark, which some shells put before what they pipe.
    const decoder = new TextDecoder()
    let partLine = ''
    stdin.on('data', (bytes) => {
      const lines = decoder.decode(bytes, { stream: true }).split('\n')
      lines[0] = partLine + lines[0]
      partLine = lines.pop()
      lines.forEach(pass)
    })
    stdin.on('end', () => {
      if (partLine) pass(partLine)
      finishIfAnswered()
      setTimeout(() => {
        console.error(`The server had not finished ${TIMEOUT_MS / 1000} s after stdin ended.`)
        process.exit(1)
      }, TIMEOUT_MS)
    })
    // The SDK pauses stdin when the server closes its own connection, as it may on Ctrl+C.
    input.on('pause', () => input.listenerCount('data') === 0 && resolve())
  })
}

/** What is not JSON is left for the SDK to report. */
function parse(text) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
