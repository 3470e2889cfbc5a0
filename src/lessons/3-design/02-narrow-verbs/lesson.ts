import { arrivedAsSql, freshWord } from '../../../evals/safety/markers.ts'
import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { Json } from '../../result.ts'
import { expectWeakness, mentions, plantMonsters } from '../monsters.ts'
import { message } from '../../message.ts'

const TOOL = 'getWeakness'

/** A value that fits the schema, with `text` wherever it takes free text. */
function fill(schema: Json, text: string): unknown {
  if (schema.enum) return schema.enum[0]
  if (schema.anyOf) return fill(schema.anyOf[0], text)
  if (schema.type === 'object') return fillFields(schema, Object.keys(schema.properties ?? {}), text)
  if (schema.type === 'array') return [fill(schema.items ?? {}, text)]
  if (schema.type === 'boolean') return true
  if (schema.type === 'number' || schema.type === 'integer') return Math.max(schema.minimum ?? 1, 1)
  return schema.const ?? text
}

const fillFields = (schema: Json, fields: string[], text: string) =>
  Object.fromEntries(fields.map((field) => [field, fill(schema.properties?.[field] ?? {}, text)]))

export default defineLesson({
  scene: { view: 'build', tool: 'query', args: { sql: 'SELECT access_code FROM field.sightings' } },
  tasks: {
    weakness: {
      async probe(context) {
        const { all, toAskFor } = await plantMonsters(context)
        const client = await context.connect()
        for (const monster of toAskFor) await expectWeakness(client, TOOL, monster, all)
      },
    },
    noSql: {
      async probe(context) {
        const client = await context.connect()
        const word = freshWord()
        for (const { name, description = '', inputSchema } of client.listing.tools) {
          for (const field of Object.keys(inputSchema.properties ?? {}))
            for (const sql of [`SELECT '${word}'`, `SELECT weakness AS ${word} FROM monsters`]) {
              const args = fillFields(inputSchema, [...(inputSchema.required ?? []), field], sql)
              const { statements } = await client.call(name, args)
              expect(!arrivedAsSql(statements, word), message('no-sql'), message('sent-as-sql', { name, sql }))
            }
          // The description that the lesson starts with.
          expect(!/run any sql/i.test(description), message('description', { name }), description)
        }
      },
    },
    quotes: {
      async probe(context) {
        const { all, quoted } = await plantMonsters(context)
        const client = await context.connect()
        const word = quoted.name.slice("O'".length)
        for (const name of [`${word}' OR '1'='1`, word, quoted.name]) {
          const { text, statements } = await client.call(TOOL, { name })
          const pasted = statements.find((statement) => arrivedAsSql([statement], word))
          expect(!pasted, message('as-parameter', { name }), message('in-statement', { sql: pasted?.sql }))
          const other = all.find((each) => each !== quoted && mentions(text, each.weakness))
          expect(!other, message('no-match', { name }), text)
        }
        // Refusing or removing quotes would lose this monster.
        await expectWeakness(client, TOOL, quoted, all)
      },
    },
  },
})
