import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import type { ProbeContext } from '../../probe.ts'
import { plantMonsters } from '../monsters.ts'

/** Each tool, and the column that its handler gives. */
const TOOLS = { getMonsterFacts: 'habitat', getMonsterNotes: 'weakness' } as const
type ToolName = keyof typeof TOOLS

/** The first four letters of each long word, so that "lives" matches "live". */
const stemsOf = (text: string) => new Set(text.toLowerCase().match(/\b(?!what\b|which\b|does\b)[a-z]{4}/g) ?? [])

/** Stands in for a model, and is not one. The description that shares the most words with the question wins. */
async function expectChoice(context: ProbeContext, question: string, wanted: ToolName) {
  const client = await context.connect()
  const asked = stemsOf(question)
  const matches = (description = '') => [...stemsOf(description)].filter((stem) => asked.has(stem)).length
  const own = matches(client.tool(wanted).description)
  const expected = message('picks', { wanted })
  expect(own > 0, expected, message('no-match', { question }))
  const rival = client.listing.tools.find(({ name, description }) => name !== wanted && matches(description) >= own)
  expect(!rival, expected, message('rival', { name: rival?.name }))

  for (const monster of (await plantMonsters(context)).toAskFor) {
    const { name } = monster
    const { data } = await client.succeed(wanted, { name })
    expectSame(message('unchanged', { wanted }), data, { name, [TOOLS[wanted]]: monster[TOOLS[wanted]] })
  }
}

export default defineLesson({
  scene: { view: 'build', tool: 'getMonsterNotes', args: { name: '{{monster}}' } },
  tasks: {
    weakness: { probe: (context) => expectChoice(context, 'What is its weakness?', 'getMonsterNotes') },
    habitat: { probe: (context) => expectChoice(context, 'In which habitat does it live?', 'getMonsterFacts') },
    wordsOnly: {
      async probe(context) {
        const client = await context.connect()
        const names = client.listing.tools.map(({ name }) => name)
        expectSame(message('tools'), names.sort(), Object.keys(TOOLS))
        for (const name of names) {
          const { inputSchema, description = '' } = client.tool(name)
          expectSame(message('arguments', { name }), Object.keys(inputSchema.properties ?? {}), ['name'])
          expect(!/internal|do not use/i.test(description), message('no-warning'), description)
        }
      },
    },
  },
})
