import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { expectRefusal } from '../refusal.ts'

const CALLERS = [
  { token: undefined, id: 'guest', role: 'guest', may: ['whoAmI'] },
  { token: 'demo-viewer', id: 'vera', role: 'viewer', may: ['whoAmI', 'countSightings'] },
  { token: 'demo-editor', id: 'emil', role: 'editor', may: ['whoAmI', 'countSightings'] },
  { token: 'demo-other-tenant', id: 'otto', role: 'admin', may: ['whoAmI', 'countSightings', 'listUsers'] },
]

export default defineLesson({
  scene: { view: 'build', tool: 'whoAmI', caller: 'demo-viewer' },
  tasks: [
    {
      label: 'A token gives its account, and no token a guest',
      async probe(lab) {
        for (const { token, id, role } of CALLERS) {
          const { data } = await (await lab.connect(token)).succeed('whoAmI')
          const what = `the caller with ${token ? `the token ${token}` : 'no token'}`
          expectSame(what, { id: data?.id, role: data?.role }, { id, role })
        }
      },
    },
    {
      label: 'An unknown token is refused',
      async probe(lab) {
        const client = await lab.connect('demo-expired')
        expectRefusal(await client.call('whoAmI'), 'a call with the unknown token demo-expired')
      },
    },
    {
      label: 'A tool answers its own role and those above, and no other',
      async probe(lab) {
        for (const { token, role, may } of CALLERS) {
          const client = await lab.connect(token)
          for (const tool of ['whoAmI', 'countSightings', 'listUsers']) {
            const answer = await client.call(tool)
            if (may.includes(tool)) expect(answer.ok, `${tool} to answer the role ${role}`, `an error: ${answer.text}`)
            else expectRefusal(answer, `a call to ${tool} with the role ${role}`)
          }
        }
      },
    },
  ],
  hints: [
    'Start `identify` with `if (call.token === undefined) return next()`, then `const caller = ACCOUNTS.get(call.token)`.',
    "Go on with `if (!caller) return refuse('unauthenticated', 'This token is not valid.')`, then `call.caller = caller`.",
    'In `checkRole`, refuse when `ROLES.indexOf(call.caller.role) < ROLES.indexOf(needed)`. Comparing with `!==` would lock an admin out of the tools for viewers.',
  ],
})
