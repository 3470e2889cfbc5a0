import { defineLesson } from '../../lesson.ts'
import type { Json } from '../../result.ts'
import type { ParsedExchange } from '../../activity.ts'

const breaksContract = ({ log }: ParsedExchange) => log?.errorCode === 'invalid_arguments'

export default defineLesson({
  scene: { view: 'explore', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
  tasks: {
    additionalProperties: {
      answers: ({ inspected }) =>
        inspected
          .flatMap(({ result }) => result?.tools ?? [])
          .map((tool: Json) => JSON.stringify(tool.inputSchema.additionalProperties)),
    },
    refused: {
      watch: ({ calls }) => calls.some(breaksContract),
    },
    mended: {
      after: 'refused',
      watch: ({ calls }) => calls.at(-1)?.status === 'ok',
    },
  },
  solution: [
    { do: 'connect', server: 'weather' },
    { do: 'inspect', method: 'tools/list' },
    { do: 'call', tool: 'getWeather', args: { town: 'Grenoble' } },
    { do: 'call', tool: 'getWeather', args: { city: 'Grenoble' } },
  ],
})
