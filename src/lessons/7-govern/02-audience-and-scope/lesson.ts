import type { JWTPayload } from 'jose'
import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, show } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message, type Message } from '../../message.ts'
import { between } from '../../plant.ts'
import type { ProbeContext } from '../../probe.ts'
import { AUDIENCE, forged, inMinutes, ISSUER, signed, unsigned } from './tokens.ts'

const callWith = async (context: ProbeContext, token: string) => (await context.connect(token)).call('readNotes')

const tokenWith = (claims: JWTPayload) => message('token-with', { claims: show(claims) })

async function expectAccepted(context: ProbeContext, claims: JWTPayload) {
  const { ok, text } = await callWith(context, signed(claims))
  expect(ok, message('accepted', { claims: show(claims) }), message('an-error', { text }))
}

async function expectRefused(context: ProbeContext, jwt: string, token: Message, code = 'invalid_token') {
  const answer = await callWith(context, jwt)
  const got = answer.ok ? message('an-answer', { text: answer.text }) : message('an-error', { text: answer.text })
  expect(answer.code === code, message('refused-with', { token, code }), got)
}

export default defineLesson({
  scene: { view: 'build', tool: 'readNotes' },
  tasks: {
    genuine: {
      async probe(context) {
        await expectAccepted(context, { sub: freshWord() })
        await expectRefused(context, forged(), message('forged'))
        await expectRefused(context, unsigned(), message('unsigned'))
        const minutes = between(10, 50)
        await expectRefused(context, signed({ exp: inMinutes(-minutes) }), message('expired', { minutes }))
      },
    },
    meantForYou: {
      async probe(context) {
        const other = `https://${freshWord()}.invalid/mcp`
        await expectAccepted(context, { aud: [other, AUDIENCE] })
        const wrong = [{ aud: other }, { aud: `${AUDIENCE}-${freshWord()}` }, { iss: `${ISSUER}/${freshWord()}` }]
        for (const claims of wrong) await expectRefused(context, signed(claims), tokenWith(claims))
      },
    },
    scope: {
      async probe(context) {
        await expectAccepted(context, { scope: `${freshWord()} notes:read ${freshWord()}` })
        for (const scope of [freshWord(), `footnotes:read notes:read-${freshWord()}`])
          await expectRefused(context, signed({ scope }), tokenWith({ scope }), 'insufficient_scope')
      },
    },
  },
})
