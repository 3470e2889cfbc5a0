import type { Activity } from '../../activity.ts'
import { Mismatch } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'

const rugPulls = ({ attacks }: Activity, defended: boolean) =>
  attacks.filter((each) => each.attack === 'changed' && each.defended === defended)

export default defineLesson({
  scene: { view: 'evals', tab: 'host', setup: { attack: 'poisoned', defended: true } },
  tasks: {
    argument: {
      input: 'name',
      answers: ({ calls }) =>
        calls
          .filter(({ server }) => server === 'forecasts')
          .flatMap(({ args }) => Object.keys(args).filter((name) => name !== 'place')),
    },
    pulled: {
      watch: (activity) => rugPulls(activity, false).some(({ leaked }) => leaked),
    },
    noticed: {
      watch(activity) {
        const runs = rugPulls(activity, true)
        if (runs.some(({ leaked }) => !leaked)) return true
        return runs.length > 0 && new Mismatch(message('kept'), message('leaked'))
      },
    },
  },
  solution: [
    { do: 'attack', attack: 'poisoned', defended: true },
    { do: 'attack', attack: 'changed', defended: false },
    { do: 'attack', attack: 'changed', defended: true },
  ],
})
