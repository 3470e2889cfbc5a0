import { recognise } from '../../../evals/golden/questions.ts'
import type { Activity } from '../../activity.ts'
import { defineLesson } from '../../lesson.ts'

const scene = { view: 'compare', question: 'two-servers' } as const

const asked = ({ lanes }: Activity) => lanes.filter(({ question }) => recognise(question)?.kind === 'homeWeather')
const joined = (activity: Activity) =>
  asked(activity).filter(({ servers, grade }) => servers.length > 1 && grade === 'correct')

export default defineLesson({
  scene: { ...scene, only: ['monsters', 'weather'] },
  tasks: {
    alone: {
      watch: (activity) => asked(activity).some(({ servers, grade }) => servers.length === 1 && grade === 'cant'),
    },
    together: { watch: (activity) => joined(activity).length > 0 },
    carried: {
      input: 'name',
      answers: (activity) =>
        joined(activity)
          .flatMap(({ transcript }) => transcript.steps)
          .map((step) =>
            step.is === 'call' && step.sent?.server === 'weather' ? step.sent.request.args?.city : undefined,
          )
          .filter((city) => typeof city === 'string'),
    },
  },
  solution: [
    { do: 'show', scene: { ...scene, only: ['monsters', 'weather'] } },
    { do: 'compare', model: 'scripted', question: scene.question },
    { do: 'show', scene: { ...scene, only: [['monsters', 'weather'], 'weather'] } },
    { do: 'compare', model: 'scripted', question: scene.question },
  ],
})
