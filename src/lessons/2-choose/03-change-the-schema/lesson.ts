import { defineLesson } from '../../lesson.ts'
import type { Activity } from '../../activity.ts'

const generic = { server: 'sql', naive: true, tool: 'query' } as const
const rename = { ...generic, args: { sql: 'COMMIT;\nALTER TABLE monsters RENAME COLUMN biome TO native_biome' } }

const readNewColumn = ({ calls }: Activity) =>
  calls.some(({ args, data }) => data?.rows?.length > 0 && /native_biome/i.test(JSON.stringify([args, data.columns])))

export default defineLesson({
  scene: { view: 'explore', ...rename },
  tasks: {
    renamed: {
      watch: readNewColumn,
    },
    errorCode: {
      input: 'name',
      answers: ({ calls }) => calls.map(({ log }) => (log?.cause ? (log.errorCode ?? undefined) : undefined)),
    },
    restored: {
      after: 'renamed',
      watch: ({ database }) => database.restored && !database.changed,
    },
  },
  resume: ({ passed, dataChanged }) =>
    passed('renamed') && !passed('restored') && !dataChanged ? [{ do: 'call', ...rename }] : [],
  solution: [
    { do: 'call', ...rename },
    { do: 'call', ...generic, args: { sql: 'SELECT name, native_biome FROM monsters' } },
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'reset' },
  ],
})
