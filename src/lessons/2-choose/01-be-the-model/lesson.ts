import { miss } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { Seen, SeenLane } from '../../seen.ts'

const usedTool = ({ transcript }: SeenLane) =>
  transcript.steps.some((step) => step.is === 'call' && step.sent?.request.kind === 'tool' && !step.isError)

const answeredOn =
  (server: string) =>
  ({ lanes }: Seen) => {
    const played = lanes.filter((lane) => lane.server === server)
    if (played.some((lane) => lane.model === 'you' && lane.grade === 'correct' && usedTool(lane))) return true
    const last = played.at(-1)
    if (last?.transcript.phase.is !== 'answered') return false
    if (last.model !== 'you') return miss('an answer of your own, with Model set to You', `the ${last.model} model’s`)
    if (!usedTool(last)) return miss('a tool call in this lane, then the answer', 'an answer alone. Run it again')
    const expected = last.grade ? 'the right answer, and nothing else' : 'an answer to one of the listed Questions'
    return miss(expected, `“${last.transcript.phase.text.replace(/^ANSWER:\s*/, '')}”. Run it again`)
  }

export default defineLesson({
  scene: { view: 'compare', model: 'you', question: 'count' },
  tasks: [
    {
      label: 'Press **Run**. In the **Domain tools** lane, ask for a call, scroll up to its result, then **Answer**.',
      watch: answeredOn('monsters'),
    },
    {
      label: 'Do the same in the **Generic SQL** lane, with a `query` of your own. Then compare the scores.',
      watch: answeredOn('sql'),
    },
  ],
  hints: [
    'With **Domain tools**, pick `listMonstersByHabitat`. The `summary`, near the end of its result, gives the total.',
    'With **Generic SQL**, unfold **System prompt**, and give `read_resource` the URI of the table `monsters` to see its columns.',
    'Ask for `query`, with `SELECT habitat, count(*) FROM monsters GROUP BY habitat`. After a wrong answer, **Stop** and **Run** again.',
  ],
  solution: [{ do: 'compare', model: 'you', question: 'count' }],
})
