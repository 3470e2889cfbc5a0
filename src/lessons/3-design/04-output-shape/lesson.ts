import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeContext } from '../../probe.ts'
import { parseJson, type Json } from '../../result.ts'
import { habitatsOf, mentions } from '../monsters.ts'
import { message } from '../../message.ts'

const TOOL = 'listMonstersByHabitat'

async function askEveryHabitat(context: ProbeContext) {
  // The habitat that was made up for this Run comes last, since a true one makes a clearer message.
  const habitats = (await habitatsOf(context)).toReversed()
  const client = await context.connect()
  const ask = async ({ habitat, names }: { habitat: string; names: string[] }) => {
    const { reply, text, data } = await client.succeed(TOOL, { habitat })
    expect(reply.is === 'tool' && reply.result.structuredContent, message('structured'), message('only-text', { text }))
    return { habitat, names, text, body: data }
  }
  return { client, answers: await Promise.all(habitats.map(ask)) }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { habitat: '{{habitat}}' } },
  tasks: {
    data: {
      async probe(context) {
        const { client, answers } = await askEveryHabitat(context)
        expect(client.tool(TOOL).outputSchema, message('output-schema', { tool: TOOL }), message('none'))
        for (const { habitat, names, text, body } of answers) {
          const got = body.data?.items?.map((item: Json) => item.name).sort()
          expectSame(message('names', { habitat }), got, names.toSorted())
          expectSame(message('text-block'), parseJson(text) ?? text, body)
        }
      },
    },
    summary: {
      async probe(context) {
        const { answers } = await askEveryHabitat(context)
        const largest = answers.at(-1)!.names.length
        for (const { habitat, names, body } of answers) {
          const numbers = String(body.summary).match(/\d+/g)?.map(Number) ?? []
          // A summary that lists every habitat's count says nothing about this one.
          const counted = numbers.includes(names.length) && (names.length === largest || !numbers.includes(largest))
          expect(counted, message('summary-count', { habitat, count: names.length }), body.summary)
        }
      },
    },
    next: {
      async probe(context) {
        const { client, answers } = await askEveryHabitat(context)
        for (const { habitat, names, body } of answers) {
          expect(body.next?.length > 0, message('some-next', { habitat }), body.next)
          for (const call of body.next) await client.succeed(call.tool, call.arguments)
          const related = names.some((name) => mentions(JSON.stringify(body.next), name))
          expect(related, message('related-next', { habitat }), body.next)
        }
      },
    },
  },
})
