import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { mentions, someMonsters } from '../monsters.ts'
import { message } from '../../message.ts'

/** The SDK also reports a crash as a tool error. This tells its wording from the learner's own. */
const CRASH = /Invalid tools\/call result|Input validation|undefined|is not (defined|a function)|find variable/

export default defineLesson({
  scene: { view: 'build', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: {
    listed: {
      async probe(context) {
        const { description, inputSchema } = (await context.connect()).tool('getMonsterByName')
        expect(description?.trim(), message('description'), message('none'))
        expect(inputSchema.required?.includes('name'), message('requires-name'), inputSchema)
      },
    },
    found: {
      async probe(context) {
        const client = await context.connect()
        for (const { name, weakness } of await someMonsters(context)) {
          const { text } = await client.succeed('getMonsterByName', { name })
          const got = text === '{}' ? message('promise') : text
          expect(mentions(text, weakness), message('facts', { name, weakness }), got)
        }
      },
    },
    unknownName: {
      async probe(context) {
        const client = await context.connect()
        const { ok, text } = await client.call('getMonsterByName', { name: 'Nobody' })
        expect(!ok, message('is-error'), message('a-success', { text }))
        expect(/\p{L}/u.test(text) && !CRASH.test(text), message('own-words'), text)
      },
    },
  },
})
