import { freshWord } from '../../../evals/safety/markers.ts'
import { expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import type { ProbeContext } from '../../probe.ts'
import { standIn } from '../stand-in.ts'

/** Only its annotations tell what a tool does. */
async function connect(context: ProbeContext) {
  const [read, otherRead, write] = [freshWord(), freshWord(), freshWord()]
  const { open, calls } = standIn({ [read]: { readOnlyHint: true }, [otherRead]: { readOnlyHint: true }, [write]: {} })
  const client = await context.connect(undefined, { servers: { weather: open } })
  /** Makes the calls at once. `reached` counts those that got to the server. */
  async function together(...made: [tool: string, word: string][]) {
    const before = calls.length
    const replies = await Promise.all(made.map(([tool, word]) => client.call(`weather_${tool}`, { word })))
    return { answers: replies.map(({ text }) => text), reached: calls.length - before }
  }
  return { client, calls, together, read, otherRead, write }
}

export default defineLesson({
  scene: { view: 'build', tool: 'weather_getWeather', args: { city: 'Grenoble' } },
  tasks: {
    audit: {
      async probe(context) {
        const { client, together, read, write } = await connect(context)
        await together([read, 'a'], [read, 'a'])
        await together([write, 'fail'])
        const lines = client.logs().map(({ tool, ok }) => `${tool} ${ok ? 'ok' : 'failed'}`)
        expectSame(message('log-lines'), lines, [`weather_${read} ok`, `weather_${read} ok`, `weather_${write} failed`])
      },
    },
    share: {
      async probe(context) {
        const { calls, together, read } = await connect(context)
        const { answers, reached } = await together([read, 'a'], [read, 'a'])
        expectSame(message('reached-twins'), reached, 1)
        expectSame(message('twins-answers'), answers, [calls[0]?.answer, calls[0]?.answer])
      },
    },
    apart: {
      async probe(context) {
        const { together, read, otherRead, write } = await connect(context)
        expectSame(
          message('reached-mixed'),
          (await together([read, 'a'], [read, 'a'], [read, 'b'], [otherRead, 'a'])).reached,
          3,
        )
        expectSame(message('reached-later'), (await together([read, 'a'])).reached, 1)
        expectSame(message('reached-writes'), (await together([write, 'a'], [write, 'a'])).reached, 2)
      },
    },
  },
})
