import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import type { ProbeContext } from '../../probe.ts'
import { standIn } from '../stand-in.ts'

const NAMES = ['weather', 'expeditions'] as const

/** Both servers have a tool of the same name, which holds an underscore of its own. */
async function connect(context: ProbeContext, down?: string) {
  const tool = `find_${freshWord()}`
  const behind = { weather: standIn({ [tool]: {} }), expeditions: standIn({ [tool]: {} }) }
  const servers = { weather: behind.weather.open, expeditions: behind.expeditions.open, ...(down && { [down]: crash }) }
  return { client: await context.connect(undefined, { servers }), behind, tool }
}

function crash(): never {
  throw new Error('This stand-in is down on purpose.')
}

export default defineLesson({
  scene: { view: 'build', tool: 'weather_getWeather', args: { city: 'Grenoble' } },
  tasks: {
    merge: {
      async probe(context) {
        const { client, behind, tool } = await connect(context)
        for (const server of NAMES) {
          const { name, description = '', inputSchema } = client.tool(`${server}_${tool}`)
          const isWhole = description.includes(behind[server].description) && inputSchema.properties?.word
          expect(isWhole, message('whole-definition', { name }), { description, inputSchema })
        }
      },
    },
    route: {
      async probe(context) {
        const { client, behind, tool } = await connect(context)
        for (const server of NAMES) {
          const [name, word] = [`${server}_${tool}`, freshWord()]
          const { text } = await client.succeed(name, { word })
          const { calls } = behind[server]
          expectSame(
            message('words-received', { server }),
            calls.map((call) => call.word),
            [word],
          )
          expectSame(message('answer-of', { name }), text, calls[0]?.answer)
        }
        await client.refuse(`weather_${tool}`, { word: 'fail' })
        const unknown = await client.callByName(`${freshWord()}_${tool}`)
        expect(!unknown.ok, message('unknown-prefix'), message('an-answer', { text: unknown.text }))
      },
    },
    isolate: {
      async probe(context) {
        for (const [up, down] of [NAMES, NAMES.toReversed()]) {
          const { client, tool } = await connect(context, down)
          await client.succeed(`${up}_${tool}`, { word: freshWord() })
        }
      },
    },
  },
})
