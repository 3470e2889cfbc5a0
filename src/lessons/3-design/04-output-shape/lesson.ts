import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeLab } from '../../probe.ts'
import { parseJson, type Json } from '../../result.ts'
import { habitatsOf, mentions } from '../monsters.ts'

const TOOL = 'listMonstersByHabitat'

async function askEveryHabitat(lab: ProbeLab) {
  const client = await lab.connect()
  const ask = async ({ habitat, names }: { habitat: string; names: string[] }) => {
    const { reply, text, data } = await client.succeed(TOOL, { habitat })
    expect(
      reply.is === 'tool' && reply.result.structuredContent,
      'structuredContent in the result',
      `only text: ${text}`,
    )
    return { habitat, names, text, body: data }
  }
  return { client, answers: await Promise.all((await habitatsOf(lab)).map(ask)) }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { habitat: '{{habitat}}' } },
  tasks: [
    {
      label: 'The monsters come as `data`, under an output schema and as text',
      async probe(lab) {
        const { client, answers } = await askEveryHabitat(lab)
        expect(client.tool(TOOL).outputSchema, `${TOOL} to declare an outputSchema`, 'none')
        for (const { habitat, names, text, body } of answers) {
          const got = body.data?.items?.map((item: Json) => item.name).sort()
          expectSame(`the names in data.items for ${habitat}`, got, names.toSorted())
          expectSame('the text block', parseJson(text) ?? text, body)
        }
      },
    },
    {
      label: '`summary` says how many there are',
      async probe(lab) {
        for (const { habitat, names, body } of (await askEveryHabitat(lab)).answers) {
          const counted = String(body.summary).match(/\d+/g)?.includes(`${names.length}`)
          expect(counted, `the summary for ${habitat} to hold the number ${names.length}`, body.summary)
        }
      },
    },
    {
      label: '`next` holds calls that work as they stand',
      async probe(lab) {
        const { client, answers } = await askEveryHabitat(lab)
        for (const { habitat, names, body } of answers) {
          expect(body.next?.length > 0, `at least one call in next for ${habitat}`, body.next)
          const texts: string[] = []
          for (const call of body.next) texts.push((await client.succeed(call.tool, call.arguments)).text)
          const related = names.some((name) => mentions(texts.join(), name))
          expect(related, `a call in next about a monster of ${habitat}`, body.next)
        }
      },
    },
  ],
  hints: [
    '`outputSchema: Output` goes beside `inputSchema`. From then on, the SDK turns any answer that does not fit into an error.',
    'Begin with ``const body = { data: { items }, summary: `Found ${items.length} monsters.`, next }``.',
    "Above that, `const next = items.map(({ name }) => ({ tool: 'getMonsterByName', arguments: { name } }))`.",
  ],
})
