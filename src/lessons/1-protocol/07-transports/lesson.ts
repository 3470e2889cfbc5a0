import { defineLesson } from '../../lesson.ts'

const lookUp = { server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } } as const

export default defineLesson({
  scene: { view: 'explore', ...lookUp },
  tasks: {
    overHttp: {
      watch: ({ calls }) => calls.some(({ transport, status }) => transport === 'http' && status === 'ok'),
    },
    header: {
      input: ['accept', 'content-type', 'mcp-method', 'mcp-name', 'mcp-protocol-version'],
      answers: ({ calls }) =>
        calls.flatMap(({ http, subject }) =>
          Object.entries(http?.requestHeaders ?? {}).flatMap(([name, is]) =>
            is === subject ? name.toLowerCase() : [],
          ),
        ),
    },
    status: {
      input: 'number',
      answers: ({ exchanges }) => exchanges.flatMap(({ http }) => (http?.status === 401 ? http.status : [])),
    },
  },
  resume: ({ passed }) => (passed('overHttp') ? [{ do: 'call', ...lookUp, transport: 'http' }] : []),
  solution: [
    { do: 'call', ...lookUp, transport: 'http', revision: '2026-07-28', caller: 'guest' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
    { do: 'connect', caller: 'not-a-real-token' },
  ],
})
