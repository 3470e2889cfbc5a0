import { defineLesson } from '../../lesson.ts'

const forecast = { server: 'weather', transport: 'http', tool: 'getWeather', args: { city: 'Grenoble' } } as const

export default defineLesson({
  scene: { view: 'explore', ...forecast },
  tasks: [
    {
      label: 'Press **Call**, and read the **Response** in **Traffic**. What is its `resultType`?',
      source: 'the resultType in the response to a call in 2026-07-28',
      answers: ({ calls }) => calls.map(({ result }) => result?.resultType),
    },
    {
      label: 'Open the menu **2026-07-28 · HTTP**, and pick **2025-11-25**. Watch the handshake, then **Call** again.',
      watch: ({ calls }) => calls.some(({ revision, status }) => revision === '2025-11-25' && status === 'ok'),
    },
    {
      label: 'Open that call’s **HTTP** tab. Which request header carries the session?',
      source: 'the name of the header that holds the session’s id, in 2025-11-25 over Streamable HTTP',
      answers: ({ exchanges }) =>
        exchanges
          .flatMap(({ http }) => Object.entries(http?.requestHeaders ?? {}))
          .flatMap(([name, id]) => (/session/i.test(name) ? [`${name}: ${id}`, name] : [])),
    },
  ],
  hints: [
    '`resultType` is a field of `result`, beside `content`. The two diagonal arrows enlarge the **Response**.',
    'After the switch, **Traffic** gains the rows `initialize` and `notifications/initialized`.',
    'Compare the **HTTP** tabs of your two calls. The header is only in the second, and its value is a long random id.',
  ],
  solution: [
    { do: 'call', ...forecast, revision: '2026-07-28' },
    { do: 'call', ...forecast, revision: '2025-11-25' },
    { do: 'inspect', method: 'tools/call', tab: 'httpTab' },
  ],
})
