import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

const CALLERS = [
  { token: undefined, id: 'guest', role: 'guest', may: ['whoAmI'] },
  { token: 'demo-viewer', id: 'vera', role: 'viewer', may: ['whoAmI', 'countSightings'] },
  { token: 'demo-editor', id: 'emil', role: 'editor', may: ['whoAmI', 'countSightings'] },
  { token: 'demo-other-tenant', id: 'otto', role: 'admin', may: ['whoAmI', 'countSightings', 'listUsers'] },
]

export default defineLesson({
  scene: { view: 'build', tool: 'whoAmI', caller: 'demo-viewer' },
  tasks: {
    account: {
      async probe(context) {
        for (const { token, id, role } of CALLERS) {
          const { data } = await (await context.connect(token)).succeed('whoAmI')
          const what = token ? message('caller-with-token', { token }) : message('caller-without-token')
          expectSame(what, { id: data?.id, role: data?.role }, { id, role })
        }
      },
    },
    unknownToken: {
      async probe(context) {
        const client = await context.connect('demo-expired')
        expectRefusal(await client.call('whoAmI'), message('unknown-token'))
      },
    },
    roles: {
      async probe(context) {
        for (const { token, role, may } of CALLERS) {
          const client = await context.connect(token)
          for (const tool of ['whoAmI', 'countSightings', 'listUsers']) {
            const answer = await client.call(tool)
            if (may.includes(tool))
              expect(answer.ok, message('role-allowed', { tool, role }), message('an-error', { text: answer.text }))
            else expectRefusal(answer, message('role-too-low', { tool, role }))
          }
        }
      },
    },
  },
})
