import { serverLabel } from '../../../servers/registry.ts'
import { winnerOf } from '../../../evals/experiments/verdict.ts'
import { defineLesson } from '../../lesson.ts'
import type { Seen } from '../../seen.ts'

const options = [serverLabel('sql'), serverLabel('monsters')]

const betterAt =
  (label: RegExp) =>
  ({ experiments }: Seen) =>
    (experiments.efficiency?.measures ?? [])
      .filter((measure) => label.test(measure.label))
      .flatMap((measure) => winnerOf(measure) ?? [])
      .map(serverLabel)

export default defineLesson({
  scene: { view: 'compare', tab: 'choose' },
  tasks: [
    {
      label: 'Press **Run** in the **Efficiency** row. Which server needs fewer model turns?',
      options,
      source: 'the server with the lower figure for model turns, in the Efficiency row',
      answers: betterAt(/turns/i),
    },
    {
      label: 'And which needs fewer tokens?',
      options,
      source: 'the server with the lower figure for tokens, in the Efficiency row',
      answers: betterAt(/tokens/i),
    },
    {
      label: 'Run **Flexibility**. How many answers do the domain tools get right after the rename?',
      source: 'the figure beside Domain, under “Correct after rename”',
      answers: ({ experiments }) =>
        (experiments.flexibility?.measures ?? [])
          .filter(({ label }) => /after/i.test(label))
          .flatMap(({ values, of }) => [`${values.monsters} of ${of}`, values.monsters]),
    },
  ],
  hints: [
    'Each row has its own **Run**, and shows both servers’ figures when it ends. A trophy marks the better one.',
    '**Evidence** opens the transcripts behind a row. For **Efficiency**, it also splits the tasks by whether a domain tool fits.',
  ],
  solution: [{ do: 'experiments', ids: ['efficiency', 'flexibility'] }],
})
