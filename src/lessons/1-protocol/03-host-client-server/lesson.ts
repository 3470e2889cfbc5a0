import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
  tasks: {
    weather: {
      watch: ({ calls }) => calls.some(({ server, status }) => server === 'weather' && status === 'ok'),
    },
    monsters: {
      watch: ({ calls }) => calls.some(({ server }) => server === 'monsters'),
    },
    clientName: {
      input: 'name',
      answers: ({ exchanges, inspected }) =>
        [...inspected, ...exchanges].map(
          ({ params }) => (params._meta?.['io.modelcontextprotocol/clientInfo'] ?? params.clientInfo)?.name,
        ),
    },
  },
  solution: [
    { do: 'call', server: 'weather', tool: 'getWeather', args: { city: 'Grenoble' } },
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  ],
})
