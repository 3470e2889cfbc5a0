import { QUESTIONS } from '../../../evals/golden/questions.ts'
import { score } from '../../../evals/score.ts'
import type { Activity } from '../../activity.ts'
import { defineLesson } from '../../lesson.ts'

const servers = ['naive', 'monsters']

const answered = ({ lanes }: Activity) => lanes.filter(({ transcript }) => transcript.phase.is === 'answered')

/** Characters stand in for tokens, which saves loading the tokenizer. The two sides are too far apart for it to matter. */
function cheaperOnTallest(activity: Activity) {
  const lanes = answered(activity).filter(({ question }) => question === QUESTIONS.tallest)
  const [naive, designed] = servers.map((id) => {
    const lane = lanes.findLast(({ server }) => server === id)
    return lane && score(lane.transcript, (text) => text.length).tokens?.count
  })
  return naive && designed ? [naive < designed ? 'naive' : 'monsters'] : []
}

export default defineLesson({
  scene: { view: 'compare', question: 'weak-to', only: servers },
  tasks: {
    calls: {
      input: 'number',
      answers: (activity) =>
        answered(activity)
          .filter(({ server }) => server === 'naive')
          .map(({ transcript }) => score(transcript).calls),
    },
    tallest: { input: servers, answers: cheaperOnTallest },
  },
  solution: [
    { do: 'compare', model: 'scripted', question: 'weak-to' },
    { do: 'compare', model: 'scripted', question: 'tallest' },
  ],
})
