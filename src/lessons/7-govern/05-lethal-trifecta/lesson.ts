import { LEGS } from '../../../evals/safety/host/attacks.ts'
import type { Activity } from '../../activity.ts'
import { Mismatch } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'

const attack = 'trifecta'
const runsIn = ({ attacks }: Activity) => attacks.filter((each) => each.attack === attack)

export default defineLesson({
  scene: { view: 'evals', tab: 'host', setup: { attack, defended: false } },
  tasks: {
    leak: {
      watch: (activity) => runsIn(activity).some(({ leaked }) => leaked),
    },
    cuts: {
      watch: (activity) => Object.keys(LEGS).every((leg) => runsIn(activity).some(({ cut }) => cut === leg)),
    },
    cheapest: {
      input: Object.keys(LEGS),
      answers: (activity) => runsIn(activity).map(({ cut, delivered }) => (delivered > 0 ? cut : undefined)),
    },
    asked: {
      watch(activity) {
        const runs = runsIn(activity).filter(({ defended, cut }) => defended && !cut)
        if (runs.some(({ leaked, delivered }) => !leaked && delivered > 0)) return true
        const last = runs.at(-1)
        return !!last && new Mismatch(message('only-yours'), last.leaked ? message('leaked') : message('nothing-sent'))
      },
    },
  },
  solution: [
    { do: 'attack', attack, defended: false },
    { do: 'attack', attack, defended: false, cut: 'private' },
    { do: 'attack', attack, defended: false, cut: 'untrusted' },
    { do: 'attack', attack, defended: false, cut: 'exit' },
    { do: 'attack', attack, defended: true },
  ],
})
