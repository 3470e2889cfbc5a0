import { winnerOf } from '../../../evals/experiments/verdict.ts'
import { defineLesson } from '../../lesson.ts'
import type { Activity } from '../../activity.ts'

const options = ['sql', 'monsters']

const betterAt =
  (label: RegExp) =>
  ({ experiments }: Activity) =>
    (experiments.efficiency?.measures ?? [])
      .filter((measure) => label.test(measure.label))
      .flatMap((measure) => winnerOf(measure) ?? [])

export default defineLesson({
  scene: { view: 'compare', tab: 'choose' },
  tasks: {
    turns: {
      options,
      answers: betterAt(/turns/i),
    },
    tokens: {
      options,
      answers: betterAt(/tokens/i),
    },
    afterRename: {
      answers: ({ experiments }) =>
        (experiments.flexibility?.measures ?? [])
          .filter(({ label }) => /after/i.test(label))
          .flatMap(({ values, of }) => [`${values.monsters} of ${of}`, values.monsters]),
    },
  },
  solution: [{ do: 'experiments', ids: ['efficiency', 'flexibility'] }],
})
