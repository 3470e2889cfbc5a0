import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { expectWeakness, freshName, plantMonsters } from '../monsters.ts'
import { message } from '../../message.ts'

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
        const { all, toAskFor } = await plantMonsters(context)
        const client = await context.connect()
        for (const monster of toAskFor) await expectWeakness(client, 'getMonsterByName', monster, all)
      },
    },
    unknownName: {
      async probe(context) {
        const { toAskFor } = await plantMonsters(context)
        const client = await context.connect()
        // A tool that always fails would otherwise pass.
        await client.succeed('getMonsterByName', { name: toAskFor.at(-1)!.name })
        const name = freshName()
        const { ok, text, reply } = await client.call('getMonsterByName', { name })
        expect(!ok, message('is-error', { name }), message('a-success', { text }))
        expect('result' in reply, message('is-error', { name }), message('an-error', { text }))
        expect(/\p{L}/u.test(text), message('own-words', { name }), text)
      },
    },
  },
})
