import { defineLesson } from '../../lesson.ts'
import type { Json } from '../../result.ts'
import type { ParsedExchange } from '../../activity.ts'

const scene = { view: 'explore', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } } as const
const misnamed = { do: 'call', tool: 'getWeather', args: { town: 'Grenoble' } } as const

const breaksContract = ({ log }: ParsedExchange) => log?.errorCode === 'invalid_arguments'

export default defineLesson({
  scene,
  tasks: {
    additionalProperties: {
      input: ['true', 'false'],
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
  resume: ({ passed }) =>
    passed('refused') && !passed('mended') ? [{ do: 'show', scene: { ...scene, mode: 'json' } }, misnamed] : [],
  solution: [
    { do: 'connect', server: 'weather' },
    { do: 'inspect', method: 'tools/list' },
    misnamed,
    { do: 'call', tool: 'getWeather', args: { city: 'Grenoble' } },
  ],
})
