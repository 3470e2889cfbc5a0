import { defineLesson } from '../../lesson.ts'

const lookUp = { server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } } as const

export default defineLesson({
  scene: { view: 'explore', ...lookUp },
  tasks: {
    overHttp: {
      watch: ({ calls }) => calls.some(({ transport, status }) => transport === 'http' && status === 'ok'),
    },
    header: {
      answers: ({ calls }) =>
        calls.flatMap(({ http, subject }) =>
          Object.entries(http?.requestHeaders ?? {}).flatMap(([name, is]) =>
            is === subject ? [`${name}: ${is}`, name] : [],
          ),
        ),
    },
    status: {
      answers: ({ exchanges }) =>
        exchanges.flatMap(({ http }) => (http?.status === 401 ? ['401 Unauthorized', 401] : [])),
    },
  },
  solution: [
    { do: 'call', ...lookUp, transport: 'http', revision: '2026-07-28', caller: 'guest' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
    { do: 'connect', caller: 'not-a-real-token' },
  ],
})
