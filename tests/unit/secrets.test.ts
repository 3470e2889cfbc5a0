import { createServer } from 'node:http'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toJsonLines } from '../../src/features/traffic/logs/log-lines.ts'
import { readRecording } from '../../src/features/traffic/recording-file.ts'
import { recordingOf } from '../../src/host/recording.ts'
import { createSecrets, LEFT_OUT } from '../../src/host/secrets.ts'
import { createWireLog } from '../../src/host/wire-log.ts'
import { connectRemote } from '../../src/playground/remote.ts'

const each = (escape) => (text) => text.replace(/[^]/g, (letter) => escape(letter.charCodeAt(0)))
const ESCAPES = [
  (text) => JSON.stringify(text).replaceAll('/', '\\/'),
  encodeURIComponent,
  each((code) => `\\u${code.toString(16).padStart(4, '0')}`),
  each((code) => `%${code.toString(16)}`),
  each((code) => `&#${code};`),
]

test('a token of any length is left out under any layers of escaping', () => {
  const token = fc.stringMatching(/^[!-~]{1,40}$/)
  fc.assert(
    fc.property(token, fc.array(fc.constantFrom(...ESCAPES), { maxLength: 3 }), (token, escapes) => {
      const secrets = createSecrets()
      secrets.addToken(token)
      const reason = `got ${escapes.reduce((text, escape) => escape(text), token)} here`
      expect(JSON.parse(toJsonLines([{ reason } as any], secrets)).reason).toBe(LEFT_OUT)
    }),
    { seed: 10, numRuns: 500 },
  )
})

test('a token is found in base64 and when cut short, and other text is kept', () => {
  const secrets = createSecrets()
  secrets.addToken('q7Lm2-Zx9/Kp4Vw8Rt')
  for (const start of ['', 'a', 'ab']) expect(secrets.showIn(btoa(`${start}q7Lm2-Zx9/Kp4Vw8Rt!`))).toBe(true)
  expect(secrets.showIn('token q7Lm2-Zx9\\/Kp')).toBe(true)
  expect(secrets.showIn('{"text":"Hello, 100%25"}')).toBe(false)
})

test("an export holds a server's origin alone, even if the server echoes all that it was sent", async () => {
  const server = createServer((request, response) => {
    const echo = `${request.url} ${request.headers.authorization}`
    response.writeHead(400, { 'x-echo': echo }).end(JSON.stringify(echo).replaceAll('/', '\\/'))
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const origin = `http://127.0.0.1:${(server.address() as any).port}`
  const wire = createWireLog()
  const line = (revision) => ({ connection: 1, server: 'remote', revision, transport: 'http' as const })
  const target = { url: `${origin}/s/SECRET/mcp?key=hush`, token: 'abc/xyz', revision: '2026-07-28' as const }
  await expect(connectRemote(wire, line, target, {})).rejects.toThrow(/./)
  server.close()

  const exported = JSON.stringify(recordingOf(wire))
  expect(exported).not.toMatch(/SECRET|hush|xyz/)
  const [first] = (await readRecording(new Blob([exported]))).exchanges
  expect(first.http).toMatchObject({ url: origin, body: LEFT_OUT })
  expect(first.request.text).toContain('jsonrpc')
})
