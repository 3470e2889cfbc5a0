import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'evals', tab: 'golden' },
  tasks: {
    // Saved progress knows this task by its id.
    tallest: {
      input: 'number',
      answers: ({ golden = [] }) =>
        golden
          .filter(({ task, server }) => task.id === 'mastery' && server === 'monsters')
          .map(({ transcript }) => transcript.steps.filter(({ is }) => is === 'call').length),
    },
    safety: {
      watch: ({ safety }) => safety !== undefined,
    },
    breach: {
      input: 'name',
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
