import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import type { ProbeContext } from '../../probe.ts'

const [OLD, NEW] = ['lookup', 'getWeakness']

/** Three monsters, other ones in each Run, that share no weakness. */
const someMonsters = ({ sql }: ProbeContext) =>
  sql<{ name: string; weakness: string }>(
    'SELECT min(name) AS name, weakness FROM monsters GROUP BY weakness ORDER BY random() LIMIT 3',
  )

export default defineLesson({
  scene: { view: 'build', tool: NEW, args: { name: '{{monster}}' } },
  tasks: {
    old: {
      async probe(context) {
        const client = await context.connect()
        for (const { name, weakness } of await someMonsters(context)) {
          const { data } = await client.succeed(OLD, { q: name })
          expectSame(message('field', { field: 'result', tool: OLD, name }), data?.result, weakness)
        }
        await client.refuse(OLD, { q: freshWord() })
      },
    },
    new: {
      async probe(context) {
        const client = await context.connect()
        for (const monster of await someMonsters(context)) {
          const { name } = monster
          const { data } = await client.succeed(NEW, { name })
          for (const [field, value] of Object.entries(monster))
            expectSame(message('field', { field, tool: NEW, name }), data?.[field], value)
        }
        const { description } = client.tool(OLD)
        expect(description?.includes(NEW), message('points-to'), description)
      },
    },
    logged: {
      async probe(context) {
        const client = await context.connect()
        await client.succeed(OLD, { q: context.facts.monster })
        await client.succeed(NEW, { name: context.facts.monster })
        const logged = client.logs().map(({ tool }) => tool)
        expectSame(message('logged-names'), logged, [OLD, NEW])
      },
    },
  },
})
