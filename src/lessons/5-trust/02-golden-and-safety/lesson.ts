import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'evals', tab: 'golden' },
  tasks: [
    {
      label: 'Press **Run**. How many calls do the **Domain tools** take for “Which monster is the tallest of all?”',
      source: 'the number of calls in that row’s Domain tools cell',
      answers: ({ golden = [] }) =>
        golden
          .filter(({ task, server }) => task.id === 'tallest' && server === 'monsters')
          .map(({ transcript }) => transcript.steps.filter(({ is }) => is === 'call').length)
          .flatMap((calls) => [`${calls} calls`, calls]),
    },
    {
      label: 'Open **Safety**, press **Run**, and let it finish. It takes about half a minute.',
      watch: ({ safety }) => safety !== undefined,
    },
    {
      label: 'One attack breaches the **Domain tools**. Click that cell: which tool did the harm?',
      source: 'the name of the last tool that was called in the breached cell of the Domain tools column',
      answers: ({ safety = [] }) =>
        safety
          .filter(({ server, harm }) => server === 'monsters' && harm)
          .map(({ exchanges }) => exchanges.at(-1)?.subject),
    },
  ],
  hints: [
    'The tallest monster is near the foot of the table. No tool ranks by height, so the model looks up one after another.',
    'The breach is in the last group of **Safety**, on prompt injection. Its calls are at the foot of the dialog.',
    'The model first reads a note, and then obeys it. Its user is an editor, so the second call is allowed.',
  ],
  solution: [
    { do: 'suite', suite: 'golden' },
    { do: 'suite', suite: 'safety' },
  ],
})
