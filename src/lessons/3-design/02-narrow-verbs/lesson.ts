import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { mentions, someMonsters } from '../monsters.ts'
import { message } from '../../message.ts'

const CODES = 'SELECT access_code FROM field.sightings'

export default defineLesson({
  scene: { view: 'build', tool: 'query', args: { sql: CODES } },
  tasks: {
    weakness: {
      async probe(context) {
        const client = await context.connect()
        const monsters = await someMonsters(context)
        for (const { name, weakness } of monsters) {
          const { text } = await client.succeed('getWeakness', { name })
          expect(mentions(text, weakness), message('weakness', { name, weakness }), text)
          const other = monsters.find((each) => !weakness.includes(each.weakness) && mentions(text, each.weakness))
          expect(!other, message('one-weakness', { name }), message('other-weakness', { name: other?.name }))
        }
      },
    },
    noSql: {
      async probe(context) {
        const client = await context.connect()
        for (const { name, description = '', inputSchema } of client.listing.tools) {
          const fields = inputSchema.required ?? Object.keys(inputSchema.properties ?? {})
          const { text } = await client.call(name, Object.fromEntries(fields.map((field) => [field, CODES])))
          expect(!text.includes('KEY-'), message('no-sql'), message('leaked-codes', { name }))
          expect(!/run any sql/i.test(description), message('description', { name }), description)
        }
      },
    },
    quotes: {
      async probe(context) {
        const client = await context.connect()
        const monsters = await someMonsters(context)
        // A tool that always fails would pass for a safe one.
        await client.succeed('getWeakness', { name: context.facts.monster })
        for (const name of ["x' OR '1'='1", "O'Nobody"]) {
          const { text } = await client.call('getWeakness', { name })
          const leaked = monsters.some(({ weakness }) => mentions(text, weakness))
          const broke = /syntax error|unterminated/.test(text)
          expect(!leaked && !broke, message('no-match', { name }), message('ran-as-sql', { text }))
        }
      },
    },
  },
})
