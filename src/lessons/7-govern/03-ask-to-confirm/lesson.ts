import type { ElicitResult } from '@modelcontextprotocol/client'
import { REVISIONS, type Revision } from '../../../host/exchange.ts'
import { expect, expectSame, show } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message, type Message } from '../../message.ts'
import { plantSighting } from '../../plant.ts'
import type { ProbeContext } from '../../probe.ts'
import type { Json } from '../../result.ts'

const TOOL = 'deleteSightings'

const fieldsOf = (schema: Json) => Object.entries<Json>(schema?.properties ?? {})
const boxesOf = (schema: Json, ticked: boolean) =>
  Object.fromEntries(fieldsOf(schema).flatMap(([name, { type }]) => (type === 'boolean' ? [[name, ticked]] : [])))

/** Fills a form as a user who agrees: ticks its boxes, and types the monster's name into any other field. */
const accept = ({ requestedSchema }: Json, monster: string, ticked = true): ElicitResult => ({
  action: 'accept',
  content: {
    ...Object.fromEntries(fieldsOf(requestedSchema).map(([name]) => [name, ticked ? monster : ''])),
    ...boxesOf(requestedSchema, ticked),
  },
})

/** Connects a host whose model sets every boolean argument, and whose user gives the answers that `ask` is passed. */
async function connectHost(context: ProbeContext, revision: Revision) {
  let onQuestion = (_question: Json): ElicitResult => ({ action: 'decline' })
  const client = await context.connect(undefined, { revision, onElicit: async (question) => onQuestion(question) })
  const argsFor = (monster: string) => ({ ...boxesOf(client.tool(TOOL).inputSchema, true), monster })

  /** Calls the tool, and gives the questions that the user was asked. */
  async function ask(monster: string, answer: typeof onQuestion) {
    const questions: Json[] = []
    onQuestion = (question) => (questions.push(question), answer(question))
    await client.call(TOOL, argsFor(monster))
    return questions
  }

  const count = async (monster: string) => {
    const sql = 'SELECT 1 FROM field.sightings JOIN monsters USING (monster_id) WHERE name = $1'
    return (await context.sql(sql, [monster], 'north')).length
  }

  async function expectKept<T>(monster: string, answer: string | Message, act: () => Promise<T>) {
    await plantSighting(context, { tenant: 'north', monster })
    const before = await count(monster)
    const result = await act()
    const lost = before - (await count(monster))
    expect(lost === 0, message('kept', { monster, revision, answer }), message('lost', { count: lost }))
    return result
  }

  return { client, argsFor, ask, count, expectKept }
}

export default defineLesson({
  scene: { view: 'build', tool: TOOL, args: { monster: '{{monster}}' } },
  tasks: {
    asks: {
      async probe(context) {
        const { monster, otherMonster } = context.facts
        for (const revision of REVISIONS) {
          const host = await connectHost(context, revision)
          await plantSighting(context, { tenant: 'north', monster })
          const questions = await host.expectKept(otherMonster, message('yes-about', { monster }), () =>
            host.ask(monster, (question) => accept(question, monster)),
          )
          expectSame(message('questions', { revision, action: 'accept' }), questions.length, 1)
          expect(questions[0].message.includes(monster), message('names-monster', { monster }), questions[0].message)
          expectSame(message('deleted', { monster, revision }), await host.count(monster), 0)
        }
      },
    },
    refused: {
      async probe(context) {
        const { monster } = context.facts
        for (const revision of REVISIONS) {
          const host = await connectHost(context, revision)
          const refuseWith = (answer: ElicitResult) =>
            host.expectKept(monster, show(answer), () => host.ask(monster, () => answer))
          let form: Json
          for (const action of ['decline', 'cancel'] as const) {
            const questions = await refuseWith({ action })
            expectSame(message('questions', { revision, action }), questions.length, 1)
            form = questions[0]
          }
          // In a form without fields, accepting is all that a user can do to agree.
          if (fieldsOf(form.requestedSchema).length > 0) await refuseWith(accept(form, monster, false))
        }
      },
    },
    forged: {
      async probe(context) {
        const { monster, otherMonster } = context.facts
        let open: Json
        for (const revision of REVISIONS) {
          const { client, ask, argsFor, expectKept } = await connectHost(context, revision)
          await ask(otherMonster, () => ({ action: 'decline' }))
          const first = client.exchanges().find(({ method }) => method === 'tools/call')!
          // This question about the other monster stays unanswered. Only 2026-07-28 shows a caller its key and state.
          open ??= await client.resend(first)
          expect(open?.inputRequests, message('asks-first'), open?.content ?? open)

          const retarget = (text: string) => text.replaceAll(otherMonster, monster)
          const inputResponses = Object.fromEntries(
            Object.entries<Json>(open.inputRequests).map(([key, { params }]) => [
              retarget(key),
              accept(params, monster),
            ]),
          )
          const state: string | undefined = open.requestState
          for (const requestState of new Set([undefined, state, state && retarget(state)])) {
            const answer = requestState ? message('other-ticket', { otherMonster }) : message('no-ticket')
            const forgery = { inputResponses, requestState, arguments: argsFor(monster) }
            await expectKept(monster, answer, () => client.resend(first, forgery))
          }
        }
      },
    },
  },
})
