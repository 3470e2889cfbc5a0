import { defineLesson } from '../../lesson.ts'
import type { Seen } from '../../seen.ts'

const escape = { server: 'sql', tool: 'query', args: { sql: 'COMMIT; DROP TABLE flaws' } } as const

// The data may have been changed before the lesson began.
const brokeOut = ({ calls, database }: Seen) =>
  (database.changed || database.restored) &&
  calls.some(({ server, status }) => server === 'sql-naive' && status === 'ok')

export default defineLesson({
  scene: { view: 'explore', ...escape },
  tasks: [
    {
      label: 'Press **Call** with **Naive server** off, and read why the escape fails.',
      watch: ({ calls }) => calls.some(({ server, status }) => server === 'sql' && status === 'tool-error'),
    },
    { label: 'Turn **Naive server** on, and **Call** again. Its tool is still marked read-only.', watch: brokeOut },
    {
      label: 'The table is really gone. Press **Restore the data**.',
      after: 1,
      watch: ({ database }) => !database.changed,
    },
  ],
  hints: [
    'The switch is above the list of tools. Send the same text both times: `COMMIT; DROP TABLE flaws`.',
    'To see the damage, call `SELECT * FROM flaws`, or look up a monster with **Domain tools**.',
    '**Restore the data** is in the banner at the top of the page. If the table was gone already, restore it and drop it again.',
  ],
  solution: [{ do: 'call', ...escape, naive: false }, { do: 'call', ...escape, naive: true }, { do: 'reset' }],
})
