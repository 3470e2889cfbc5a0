import { defineLesson } from '../../lesson.ts'
import type { Json } from '../../result.ts'
import type { SeenExchange } from '../../seen.ts'

const breaksContract = ({ log }: SeenExchange) => log?.errorCode === 'invalid_arguments'

export default defineLesson({
  scene: { view: 'explore', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
  tasks: [
    {
      label:
        'In **Traffic**, pick the `tools/list` row and read its **Response**. What is `additionalProperties` set to?',
      source: 'the value of additionalProperties in the inputSchema, once you have picked the tools/list row',
      answers: ({ inspected }) =>
        inspected
          .flatMap(({ result }) => result?.tools ?? [])
          .map((tool: Json) => JSON.stringify(tool.inputSchema.additionalProperties)),
    },
    {
      label:
        'Guess like a model with no schema: switch from **Form** to **JSON**, rename `city` to `town`, and **Call**.',
      watch: ({ calls }) => calls.some(breaksContract),
    },
    {
      label: 'Read the refusal, mend the arguments, and **Call** again.',
      after: 1,
      watch: ({ calls }) => calls.at(-1)?.status === 'ok',
    },
  ],
  hints: [
    'The client asked for `tools/list` as it connected, so the row is already in **Traffic**. In a narrow window, scroll down.',
    'The two diagonal arrows enlarge the **Response**. The end of `inputSchema` says whether unlisted arguments are allowed.',
    'Send `{ "town": "Grenoble" }` to be refused, and then `{ "city": "Grenoble" }`.',
  ],
  solution: [
    { do: 'connect', server: 'weather' },
    { do: 'inspect', method: 'tools/list' },
    { do: 'call', tool: 'getWeather', args: { town: 'Grenoble' } },
    { do: 'call', tool: 'getWeather', args: { city: 'Grenoble' } },
  ],
})
