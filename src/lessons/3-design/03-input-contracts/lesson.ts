import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { habitatsOf, mentions } from '../monsters.ts'

const TOOL = 'listMonstersByHabitat'

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { habitat: 'forest', limit: 5 } },
  tasks: [
    {
      label: '`habitat` lists its values, and refuses others',
      async probe(lab) {
        const client = await lab.connect()
        const schema = JSON.stringify(client.tool(TOOL).inputSchema.properties?.habitat ?? {})
        for (const { habitat } of await habitatsOf(lab)) {
          expect(mentions(schema, habitat), `the schema of habitat to list "${habitat}"`, schema)
          await client.succeed(TOOL, { habitat, limit: 1 })
        }
        await client.refuse(TOOL, { habitat: 'somewhere nice', limit: 1 })
      },
    },
    {
      label: '`limit` is a whole number from 1 to 50, and 5 if left out',
      async probe(lab) {
        const client = await lab.connect()
        const { habitat, names } = (await habitatsOf(lab))[0]!
        for (const limit of [51, 0, 1.5]) {
          const { text } = await client.refuse(TOOL, { habitat, limit })
          expect(
            !text.includes('bigint'),
            `the schema to refuse a limit of ${limit}`,
            `an error from Postgres: ${text}`,
          )
        }
        for (const limit of [1, 50, undefined]) {
          const { text } = await client.succeed(TOOL, { habitat, limit })
          const count = names.filter((name) => mentions(text, name)).length
          const what = `the number of monsters for ${limit ? `a limit of ${limit}` : 'no limit'}`
          expectSame(what, count, Math.min(limit ?? 5, names.length))
        }
      },
    },
    {
      label: '`reason` is optional, holds up to 200 characters and changes nothing',
      async probe(lab) {
        const client = await lab.connect()
        const fields = Object.keys(client.tool(TOOL).inputSchema.properties ?? {})
        expect(fields.includes('reason'), 'an argument called reason', fields.join(', '))
        const args = { habitat: lab.facts.habitat, limit: 3 }
        const plain = await client.succeed(TOOL, args)
        const fits = await client.call(TOOL, { ...args, reason: 'x'.repeat(200) })
        expect(fits.text === plain.text, 'the same answer with a reason of 200 characters as with none', fits.text)
        const over = await client.call(TOOL, { ...args, reason: 'x'.repeat(201) })
        expect(!over.ok, 'a reason of 201 characters to be refused', `an answer: ${over.text}`)
      },
    },
  ],
  hints: [
    'Only `Input` changes. It ends up with three fields: `habitat`, `limit` and `reason`.',
    '`z.number()` lets 1.5 through, and `z.int()` does not. On a string, `.max(200)` counts characters.',
    'Write `limit: z.int().min(1).max(50).default(5)` and `reason: z.string().max(200).optional()`.',
  ],
})
