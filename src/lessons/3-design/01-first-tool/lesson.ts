import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { mentions, someMonsters } from '../monsters.ts'

/** The SDK turns a crash into a tool error too. */
const CRASH = /Invalid tools\/call result|Input validation|undefined|is not (defined|a function)|find variable/

export default defineLesson({
  scene: { view: 'build', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: [
    {
      label: '`getMonsterByName` is listed, with a description and a `name`',
      async probe(lab) {
        const { description, inputSchema } = (await lab.connect()).tool('getMonsterByName')
        expect(description?.trim(), 'a description that says what the tool returns', 'none')
        expect(inputSchema.required?.includes('name'), 'an input schema that requires name', inputSchema)
      },
    },
    {
      label: 'It answers with the monster that was asked for',
      async probe(lab) {
        const client = await lab.connect()
        for (const { name, weakness } of await someMonsters(lab)) {
          const { text } = await client.succeed('getMonsterByName', { name })
          const forgot = text === '{}' ? ', which is how JSON shows a promise. Is an await missing?' : ''
          expect(mentions(text, weakness), `the facts of ${name}, with the weakness "${weakness}"`, text + forgot)
        }
      },
    },
    {
      label: 'An unknown name is a tool error that says why',
      async probe(lab) {
        const client = await lab.connect()
        const { ok, text } = await client.call('getMonsterByName', { name: 'Nobody' })
        expect(!ok, 'isError: true for the name Nobody', `a success: ${text}`)
        expect(/\p{L}/u.test(text) && !CRASH.test(text), 'a message in your own words for the name Nobody', text)
      },
    },
  ],
  hints: [
    'Copy the whole `countMonsters` call to the TODO. Change its name and description, and put `name: z.string()` in its schema.',
    'The function gets the arguments: `async ({ name }) => { … }`. Begin it with `const monster = await findMonster(name)`.',
    "Then `if (!monster) return { ...reply('No such monster.'), isError: true }`, and last `return reply(JSON.stringify(monster))`.",
  ],
})
