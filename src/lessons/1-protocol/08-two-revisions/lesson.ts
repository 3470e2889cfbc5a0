import { defineLesson } from '../../lesson.ts'

const forecast = { server: 'weather', transport: 'http', tool: 'getWeather', args: { city: 'Grenoble' } } as const

export default defineLesson({
  scene: { view: 'explore', ...forecast },
  tasks: {
    resultType: {
      input: 'name',
      answers: ({ calls }) => calls.map(({ result }) => result?.resultType),
    },
    olderRevision: {
      watch: ({ calls }) => calls.some(({ revision, status }) => revision === '2025-11-25' && status === 'ok'),
    },
    sessionHeader: {
      input: ['authorization', 'cookie', 'mcp-protocol-version', 'mcp-session-id'],
      answers: ({ exchanges }) =>
        exchanges
          .flatMap(({ http }) => Object.keys(http?.requestHeaders ?? {}))
          .filter((name) => /session/i.test(name)),
    },
  },
  resume: ({ passed }) =>
    passed('olderRevision')
      ? [
          { do: 'call', ...forecast },
          { do: 'call', ...forecast, revision: '2025-11-25' },
        ]
      : [],
  solution: [
    { do: 'call', ...forecast, revision: '2026-07-28' },
    { do: 'call', ...forecast, revision: '2025-11-25' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
  ],
})
