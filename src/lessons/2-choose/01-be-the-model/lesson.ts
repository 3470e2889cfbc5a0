import { showAnswer } from '../../../host/agent/answer.ts'
import { Mismatch } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { Activity, CompareLane } from '../../activity.ts'
import { message } from '../../message.ts'

const usedTool = ({ transcript }: CompareLane) =>
  transcript.steps.some((step) => step.is === 'call' && step.sent?.request.kind === 'tool' && !step.isError)

const answeredOn =
  (server: string) =>
  ({ lanes }: Activity) => {
    const played = lanes.filter((lane) => lane.server === server)
    if (played.some((lane) => lane.model === 'you' && lane.grade === 'correct' && usedTool(lane))) return true
    const last = played.at(-1)
    if (last?.transcript.phase.is !== 'answered') return false
    if (last.model !== 'you') return new Mismatch(message('own-answer'), message('other-model', { model: last.model }))
    if (!usedTool(last)) return new Mismatch(message('call-first'), message('no-call'))
    const { answer, text } = last.transcript.phase
    const expected = last.grade ? message('right-answer') : message('listed-question')
    return new Mismatch(expected, message('wrong-answer', { answer: answer ? showAnswer(answer) : text }))
  }

export default defineLesson({
  scene: { view: 'compare', model: 'you', question: 'count' },
  tasks: {
    domain: {
      watch: answeredOn('monsters'),
    },
    generic: {
      watch: answeredOn('sql'),
    },
  },
  solution: [{ do: 'compare', model: 'you', question: 'count' }],
})
