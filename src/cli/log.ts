// A host that stops reading the log should not bring the server down.
process.stderr.on('error', () => {})

/** One JSON object a line, on stderr: over stdio, stdout belongs to the protocol. */
export function log(event: 'table' | 'ready' | 'call' | 'audit' | 'outbox' | 'error', fields: object) {
  process.stderr.write(`${JSON.stringify({ event, at: new Date().toISOString(), ...fields })}\n`)
}
