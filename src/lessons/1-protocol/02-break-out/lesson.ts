import { defineLesson } from '../../lesson.ts'
import type { Activity } from '../../activity.ts'

const escape = { server: 'sql', tool: 'query', args: { sql: 'COMMIT; DROP TABLE flaws' } } as const

// The data may have been changed before the lesson began.
const brokeOut = ({ calls, database }: Activity) =>
  (database.changed || database.restored) &&
  calls.some(({ server, status }) => server === 'sql-naive' && status === 'ok')

export default defineLesson({
  scene: { view: 'explore', ...escape },
  tasks: {
    refused: {
      watch: ({ calls }) => calls.some(({ server, status }) => server === 'sql' && status === 'tool-error'),
    },
    escaped: { watch: brokeOut },
    restored: {
      after: 'escaped',
      watch: ({ database }) => database.restored && !database.changed,
    },
  },
  resume: ({ passed, dataChanged }) =>
    passed('escaped') && !passed('restored') && !dataChanged ? [{ do: 'call', ...escape, naive: true }] : [],
  solution: [{ do: 'call', ...escape, naive: false }, { do: 'call', ...escape, naive: true }, { do: 'reset' }],
})
