import { expect } from '../expect.ts'
import type { ProbeReply } from '../probe.ts'
import { message, type Message } from '../message.ts'

/** A guard that throws also stops the call, but that does not count as a refusal. */
export function expectRefusal({ ok, text, reply }: ProbeReply, what: Message) {
  expect(!ok, message('refused', { what }), message('an-answer', { text }))
  expect(reply.is === 'tool', message('refused-properly', { what }), message('thrown-error', { text }))
}
