import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { habitatsOf, mentions } from '../monsters.ts'
import { message } from '../../message.ts'

const TOOL = 'listMonstersByHabitat'

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { habitat: 'forest', limit: 5 } },
  tasks: {
    habitat: {
      async probe(context) {
        const client = await context.connect()
        const schema = JSON.stringify(client.tool(TOOL).inputSchema.properties?.habitat ?? {})
        for (const { habitat } of await habitatsOf(context)) {
          expect(mentions(schema, habitat), message('lists-habitat', { habitat }), schema)
          await client.succeed(TOOL, { habitat, limit: 1 })
        }
        await client.refuse(TOOL, { habitat: 'somewhere nice', limit: 1 })
      },
    },
    limit: {
      async probe(context) {
        const client = await context.connect()
        const { habitat, names } = (await habitatsOf(context))[0]!
        for (const limit of [51, 0, 1.5]) {
          const { text } = await client.refuse(TOOL, { habitat, limit })
          expect(!text.includes('bigint'), message('refuses-limit', { limit }), message('postgres-error', { text }))
        }
        for (const limit of [1, 50, undefined]) {
          const { text } = await client.succeed(TOOL, { habitat, limit })
          const count = names.filter((name) => mentions(text, name)).length
          const what = limit ? message('count-with-limit', { limit }) : message('count-without-limit')
          expectSame(what, count, Math.min(limit ?? 5, names.length))
        }
      },
    },
    reason: {
      async probe(context) {
        const client = await context.connect()
        const fields = Object.keys(client.tool(TOOL).inputSchema.properties ?? {})
        expect(fields.includes('reason'), message('has-reason'), fields.join(', '))
        const args = { habitat: context.facts.habitat, limit: 3 }
        const plain = await client.succeed(TOOL, args)
        const fits = await client.call(TOOL, { ...args, reason: 'x'.repeat(200) })
        expect(fits.text === plain.text, message('same-answer'), fits.text)
        const over = await client.call(TOOL, { ...args, reason: 'x'.repeat(201) })
        expect(!over.ok, message('refuses-long-reason'), message('an-answer', { text: over.text }))
      },
    },
  },
})
