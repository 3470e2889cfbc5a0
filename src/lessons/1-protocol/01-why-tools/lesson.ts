import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'compare', model: 'scripted', question: 'biome', only: ['monsters'] },
  tasks: {
    tool: {
      input: 'name',
      answers: ({ lanes }) =>
        lanes
          .flatMap(({ transcript }) => transcript.steps)
          .flatMap((step) => (step.is === 'turn' ? step.calls.map(({ name }) => name) : [])),
    },
    biome: {
      input: 'name',
      answers: ({ calls }) => calls.map(({ data }) => data?.data?.biome),
    },
    answered: {
      watch: ({ lanes }) => lanes.some(({ transcript }) => transcript.phase.is === 'answered'),
    },
  },
  solution: [{ do: 'compare', model: 'scripted', question: 'biome' }],
})
