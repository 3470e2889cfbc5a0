import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
  tasks: [
    {
      label: 'Press **Call** to ask the **Weather** server.',
      watch: ({ calls }) => calls.some(({ server, status }) => server === 'weather' && status === 'ok'),
    },
    {
      label: 'Switch to **Domain tools**, and **Call** a tool there. Another client does the talking, in the same way.',
      watch: ({ calls }) => calls.some(({ server }) => server === 'monsters'),
    },
    {
      label: 'In **Traffic**, read that call’s **Request**. Which `name` does the client give in `clientInfo`?',
      source: 'the name under io.modelcontextprotocol/clientInfo, in the request’s _meta',
      answers: ({ exchanges, inspected }) =>
        [...inspected, ...exchanges].map(
          ({ params }) => (params._meta?.['io.modelcontextprotocol/clientInfo'] ?? params.clientInfo)?.name,
        ),
    },
  ],
  hints: [
    'The servers are in the row of buttons at the top. Each opens with a call filled in.',
    'Your latest call opens by itself under the list in **Traffic**. In a narrow window, scroll down to it.',
    'The two diagonal arrows enlarge the **Request**. Look in `_meta`, under `io.modelcontextprotocol/clientInfo`.',
  ],
  solution: [
    { do: 'call', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  ],
})
