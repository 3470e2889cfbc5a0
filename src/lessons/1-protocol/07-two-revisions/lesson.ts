import { defineLesson } from '../../lesson.ts'

const forecast = { server: 'weather', transport: 'http', tool: 'getWeather', args: { city: 'Grenoble' } } as const

export default defineLesson({
  scene: { view: 'explore', ...forecast },
  tasks: {
    resultType: {
      answers: ({ calls }) => calls.map(({ result }) => result?.resultType),
    },
    olderRevision: {
      watch: ({ calls }) => calls.some(({ revision, status }) => revision === '2025-11-25' && status === 'ok'),
    },
    sessionHeader: {
      answers: ({ exchanges }) =>
        exchanges
          .flatMap(({ http }) => Object.entries(http?.requestHeaders ?? {}))
          .flatMap(([name, id]) => (/session/i.test(name) ? [`${name}: ${id}`, name] : [])),
    },
  },
  solution: [
    { do: 'call', ...forecast, revision: '2026-07-28' },
    { do: 'call', ...forecast, revision: '2025-11-25' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
  ],
})
