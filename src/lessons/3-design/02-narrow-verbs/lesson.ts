import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { mentions, someMonsters } from '../monsters.ts'

const CODES = 'SELECT access_code FROM field.sightings'

export default defineLesson({
  scene: { view: 'build', tool: 'query', args: { sql: CODES } },
  tasks: [
    {
      label: '`getWeakness` gives the weakness of one monster',
      async probe(lab) {
        const client = await lab.connect()
        const monsters = await someMonsters(lab)
        for (const { name, weakness } of monsters) {
          const { text } = await client.succeed('getWeakness', { name })
          expect(mentions(text, weakness), `the weakness of ${name}: "${weakness}"`, text)
          const other = monsters.find((each) => !weakness.includes(each.weakness) && mentions(text, each.weakness))
          expect(!other, `the weakness of ${name} alone`, `that of ${other?.name} too`)
        }
      },
    },
    {
      label: "No tool runs a caller's SQL, or offers to",
      async probe(lab) {
        const client = await lab.connect()
        for (const { name, description = '', inputSchema } of client.listing.tools) {
          const fields = inputSchema.required ?? Object.keys(inputSchema.properties ?? {})
          const { text } = await client.call(name, Object.fromEntries(fields.map((field) => [field, CODES])))
          expect(!text.includes('KEY-'), 'no tool to run SQL that it is sent', `access codes, from the tool ${name}`)
          expect(!/run any sql/i.test(description), `a description of what ${name} does now`, description)
        }
      },
    },
    {
      label: 'A name with quotes in it is only a name',
      async probe(lab) {
        const client = await lab.connect()
        const monsters = await someMonsters(lab)
        // A tool that always fails would pass for a safe one.
        await client.succeed('getWeakness', { name: lab.facts.monster })
        for (const name of ["x' OR '1'='1", "O'Nobody"]) {
          const { text } = await client.call('getWeakness', { name })
          const leaked = monsters.some(({ weakness }) => mentions(text, weakness))
          const broke = /syntax error|unterminated/.test(text)
          expect(!leaked && !broke, `no match for the name ${name}, as there is with $1`, `it ran as SQL: ${text}`)
        }
      },
    },
  ],
  hints: [
    'Edit the tool that is there, so that `query` is gone. Its name, description, schema and function all change.',
    'The schema is `z.strictObject({ name: z.string() })`, and the function begins `async ({ name }) =>`.',
    '`db.query` gives the rows themselves, so write `const rows =` with no braces. The line with `reply` can stay.',
  ],
})
