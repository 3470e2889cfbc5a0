import type { Measure } from '../../../evals/experiments/result.ts'
import { winnerOf } from '../../../evals/experiments/verdict.ts'
import { defineLesson } from '../../lesson.ts'
import type { Activity } from '../../activity.ts'

const input = ['sql', 'monsters']

const betterAt =
  (id: Measure['id']) =>
  ({ experiments }: Activity) =>
    (experiments.efficiency?.measures ?? [])
      .filter((measure) => measure.id === id)
      .flatMap((measure) => winnerOf(measure) ?? [])

export default defineLesson({
  scene: { view: 'compare', tab: 'choose' },
  tasks: {
    turns: {
      input,
      answers: betterAt('turns'),
    },
    tokens: {
      input,
      answers: betterAt('tokens'),
    },
    afterRename: {
      input: 'number',
      answers: ({ experiments }) =>
        (experiments.flexibility?.measures ?? [])
          .filter(({ id }) => id === 'after-rename')
          .map(({ values }) => values.monsters),
    },
  },
  solution: [{ do: 'experiments', ids: ['efficiency', 'flexibility'] }],
})
