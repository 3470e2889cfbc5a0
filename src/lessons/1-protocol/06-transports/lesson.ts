import { defineLesson } from '../../lesson.ts'

const lookUp = { server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } } as const

export default defineLesson({
  scene: { view: 'explore', ...lookUp },
  tasks: [
    {
      label: 'Open the menu **2026-07-28**, and pick **Streamable HTTP**. Then press **Call**.',
      watch: ({ calls }) => calls.some(({ transport, status }) => transport === 'http' && status === 'ok'),
    },
    {
      label:
        'In **Traffic**, open that call’s **HTTP** tab. Which header repeats the tool’s name, for gateways to read?',
      source: 'the name of the request header whose value is the tool’s name',
      answers: ({ calls }) =>
        calls.flatMap(({ http, subject }) =>
          Object.entries(http?.requestHeaders ?? {}).flatMap(([name, is]) =>
            is === subject ? [`${name}: ${is}`, name] : [],
          ),
        ),
    },
    {
      label: 'Set **Caller** to **Wrong token**. With which HTTP status is the client turned away?',
      source: 'the three-digit status of the refused request, over Streamable HTTP',
      answers: ({ exchanges }) =>
        exchanges.flatMap(({ http }) => (http?.status === 401 ? ['401 Unauthorized', 401] : [])),
    },
  ],
  hints: [
    'The menu is beside the row of servers. Click outside it, or press Escape, to close it.',
    'The **HTTP** tab is next to **Frames**, under the list in **Traffic**. Only an exchange that went over HTTP has one.',
    'The header’s name starts with `mcp-`. The status is on the last row of **Traffic**, as soon as the caller changes.',
  ],
  solution: [
    { do: 'call', ...lookUp, transport: 'http', revision: '2026-07-28', caller: 'guest' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
    { do: 'connect', caller: 'not-a-real-token' },
  ],
})
