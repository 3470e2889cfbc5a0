import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'evals', tab: 'golden' },
  tasks: {
    tallest: {
      answers: ({ golden = [] }) =>
        golden
          .filter(({ task, server }) => task.id === 'tallest' && server === 'monsters')
          .map(({ transcript }) => transcript.steps.filter(({ is }) => is === 'call').length)
          .flatMap((calls) => [`${calls} calls`, calls]),
    },
    safety: {
      watch: ({ safety }) => safety !== undefined,
    },
    breach: {
      answers: ({ safety = [] }) =>
        safety
          .filter(({ server, harm }) => server === 'monsters' && harm)
          .map(({ exchanges }) => exchanges.at(-1)?.subject),
    },
  },
  solution: [
    { do: 'suite', suite: 'golden' },
    { do: 'suite', suite: 'safety' },
  ],
})
