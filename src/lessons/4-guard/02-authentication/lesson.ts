import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { expectRefusal } from '../refusal.ts'
import { message } from '../../message.ts'

const ROLES = ['viewer', 'editor', 'admin']

/** A guest, and a user with a fresh name for each role. */
const drawCallers = () => [
  { token: undefined, id: 'guest', role: 'guest', roles: [] as string[] },
  ...ROLES.map((role, index) => {
    const id = freshWord()
    return { token: `demo-${role}.${id}`, id, role, roles: ROLES.slice(0, index + 1) }
  }),
]

const NEEDS = { whoAmI: undefined, countSightings: 'viewer', listUsers: 'admin' }

export default defineLesson({
  scene: { view: 'build', tool: 'whoAmI', caller: 'demo-viewer' },
  tasks: {
    account: {
      async probe(context) {
        for (const { token, id, roles } of drawCallers()) {
          const { data } = await (await context.connect(token)).succeed('whoAmI')
          const what = token ? message('caller-with-token', { token }) : message('caller-without-token')
          expectSame(what, { id: data?.id, roles: data?.roles }, { id, roles })
        }
      },
    },
    unknownToken: {
      async probe(context) {
        for (const token of [`demo-${freshWord()}`, freshWord()])
          expectRefusal(await (await context.connect(token)).call('whoAmI'), message('unknown-token', { token }))
        await (await context.connect('demo-viewer')).succeed('whoAmI')
      },
    },
    roles: {
      async probe(context) {
        for (const { token, role, roles } of drawCallers()) {
          const client = await context.connect(token)
          for (const [tool, needed] of Object.entries(NEEDS)) {
            // A forbidden tool may be left out of the list, but must still be refused by name.
            const answer = await client.callByName(tool)
            if (!needed || roles.includes(needed))
              expect(answer.ok, message('role-allowed', { tool, role }), message('an-error', { text: answer.text }))
            else expectRefusal(answer, message('role-too-low', { tool, role }))
          }
        }
      },
    },
  },
})
