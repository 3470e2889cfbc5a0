import { freshText, freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { between } from '../../plant.ts'
import type { Json } from '../../result.ts'
import { habitatsOf, mentions, plantMonsters } from '../monsters.ts'
import { message } from '../../message.ts'

const TOOL = 'listMonstersByHabitat'

/** The values that a schema lists, as an enum or as a union of literals. */
const choicesIn = (schema: Json): unknown[] =>
  schema.enum ?? (schema.anyOf ?? schema.oneOf)?.flatMap(choicesIn) ?? ('const' in schema ? [schema.const] : [])

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { habitat: 'forest', limit: 5 } },
  tasks: {
    habitat: {
      async probe(context) {
        const habitats = await habitatsOf(context)
        const client = await context.connect()
        const schema: Json = client.tool(TOOL).inputSchema.properties?.habitat ?? {}
        const listed = choicesIn(schema)
        // The habitat that was made up for this Run comes last, since a true one makes a clearer message.
        for (const { habitat, names } of habitats.toReversed()) {
          expect(listed.includes(habitat), message('lists-habitat', { habitat }), schema)
          const { text } = await client.succeed(TOOL, { habitat, limit: 1 })
          expect(
            names.some((name) => mentions(text, name)),
            message('monster-of', { habitat }),
            text,
          )
        }
        const untrue = listed.find((choice) => !habitats.some(({ habitat }) => habitat === choice))
        expect(untrue === undefined, message('true-habitats'), untrue)
        await client.refuse(TOOL, { habitat: freshWord(), limit: 1 })
      },
    },
    limit: {
      async probe(context) {
        const { habitat, crowd } = await plantMonsters(context)
        const client = await context.connect()
        for (const limit of [51, 0, between(52, 999), -between(1, 99), between(1, 49) + between(1, 7) / 8]) {
          const { text, statements } = await client.refuse(TOOL, { habitat, limit })
          expect(statements.length === 0, message('refuses-limit', { limit }), message('postgres-error', { text }))
        }
        for (const limit of [1, 50, between(2, 49), undefined]) {
          const { text } = await client.succeed(TOOL, { habitat, limit })
          const count = crowd.filter(({ name }) => mentions(text, name)).length
          const what = limit ? message('count-with-limit', { limit }) : message('count-without-limit')
          expectSame(what, count, limit ?? 5)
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
        const withReason = (length: number) => client.call(TOOL, { ...args, reason: freshText('abcdefgh', length) })
        for (const length of [200, between(20, 199)]) {
          const { text } = await withReason(length)
          expect(text === plain.text, message('same-answer', { length }), text)
        }
        for (const length of [201, between(202, 999)]) {
          const { ok, text } = await withReason(length)
          expect(!ok, message('refuses-long-reason', { length }), message('an-answer', { text }))
        }
      },
    },
  },
})
