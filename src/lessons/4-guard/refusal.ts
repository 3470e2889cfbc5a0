import { expect } from '../expect.ts'
import type { Answer } from '../probe.ts'

/** A guard that crashes also stops the call, but it has not refused it. */
export function expectRefusal({ ok, text, reply }: Answer, what: string) {
  expect(!ok, `${what} to be refused`, `an answer: ${text}`)
  expect(reply.is === 'tool', `${what} to be refused with refuse(code, message)`, `a thrown error: ${text}`)
}
