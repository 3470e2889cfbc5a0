import { defineLesson } from '../../lesson.ts'
import type { Seen } from '../../seen.ts'

const generic = { server: 'sql', naive: true, tool: 'query' } as const
const rename = { ...generic, args: { sql: 'COMMIT;\nALTER TABLE monsters RENAME COLUMN biome TO native_biome' } }

const readNewColumn = ({ calls }: Seen) =>
  calls.some(({ args, data }) => data?.rows?.length > 0 && /native_biome/i.test(JSON.stringify([args, data.columns])))

export default defineLesson({
  scene: { view: 'explore', ...rename },
  tasks: [
    {
      label: 'Press **Call** to rename the column. Then read it: `SELECT name, native_biome FROM monsters`.',
      watch: readNewColumn,
    },
    {
      label: 'Switch to **Domain tools**, and **Call** `getMonsterByName`. Which error code does the model get?',
      source: 'the word that the tool error starts with, while the column is renamed',
      answers: ({ calls }) => calls.map(({ log }) => (log?.cause ? (log.errorCode ?? undefined) : undefined)),
    },
    {
      label: 'Press **Restore the data**.',
      after: 0,
      watch: ({ database }) => !database.changed,
    },
  ],
  hints: [
    'Replace all the text in `sql` with the `SELECT`, and press **Call** again.',
    'The code is one word, and says nothing of columns. The real cause is in **Traffic**, under **Inside the server**.',
    'If the domain tool works, the column has its old name. Go back to **Generic SQL**, and send `COMMIT; ALTER TABLE monsters RENAME COLUMN biome TO native_biome`.',
  ],
  solution: [
    { do: 'call', ...rename },
    { do: 'call', ...generic, args: { sql: 'SELECT name, native_biome FROM monsters' } },
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'reset' },
  ],
})
