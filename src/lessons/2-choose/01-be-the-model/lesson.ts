import { miss } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { Seen, SeenLane } from '../../seen.ts'

const usedTool = ({ transcript }: SeenLane) =>
  transcript.steps.some((step) => step.is === 'call' && step.sent?.ask.kind === 'tool' && !step.isError)

const answeredOn =
  (server: string) =>
  ({ lanes }: Seen) => {
    const played = lanes.filter((lane) => lane.server === server)
    if (played.some((lane) => lane.model === 'you' && lane.grade === 'correct' && usedTool(lane))) return true
    const last = played.at(-1)
    if (last?.transcript.phase.is !== 'answered') return false
    if (last.model !== 'you') return miss('an answer of your own, with Model set to You', `the ${last.model} model’s`)
    if (!usedTool(last)) return miss('a tool call in this lane, then the answer', 'an answer alone. Run it again')
    const expected = last.grade
      ? 'all that was asked for, and nothing else'
      : 'an answer to one of the listed Questions'
    return miss(expected, `“${last.transcript.phase.text.replace(/^ANSWER:\s*/, '')}”. Run it again`)
  }

export default defineLesson({
  scene: { view: 'compare', model: 'you', question: 'weak-against' },
  tasks: [
    { label: 'Find the answer in the **Domain tools** lane, and give it.', watch: answeredOn('monsters') },
    {
      label: 'Find it again in the **Generic SQL** lane, with a `query` of your own. Then compare the scores.',
      watch: answeredOn('sql'),
    },
  ],
  hints: [
    'With **Domain tools**, ask for `getMonsterByName`. Answer with every target under `weakAgainst`, not with the `weakness`.',
    'With **Generic SQL**, pick the tool `read_resource`, and read the schema of `hindrances`. To try again, **Stop** and **Run**.',
    "Put the monster’s name into this: `SELECT target_name FROM hindrances JOIN monsters USING (monster_id) WHERE name = '…'`",
  ],
  solution: [{ do: 'compare', model: 'you', question: 'weak-against' }],
})
