import { create } from 'zustand'
import type { LessonTables } from '../../sandbox/project/database.ts'
import { MY_SERVER } from '../../servers/registry.ts'
import { playground } from '../engines.ts'
import { listingOf } from '../explore/store.ts'
import { useBuild } from './store.ts'

export const useProject = create(() => ({ packed: 0 }))

let lessonTables: LessonTables | undefined
/** While a lesson with tables of its own is open, a download takes them. */
export const packLessonTables = (sql: typeof lessonTables) => void (lessonTables = sql)

/** The learner's code as a project for Node. */
export async function packProject(code: string) {
  const [{ assembleProject }, { zipProject }, { default: kit }, { savedTasks }] = await Promise.all([
    import('../../sandbox/project/assemble.ts'),
    import('../../sandbox/project/zip.ts'),
    import('virtual:project'),
    import('../tasks/store.ts'),
  ])
  const { SCHEMA_FILE, writeTasks } = await import('../../evals/tasks/format.ts')
  // A task names no server, so it is this one's if it calls only tools that the code names, or listed when it ran.
  const listed = useBuild.getState().ran?.code === code ? listingOf(MY_SERVER.id)?.tools : undefined
  const tools = new Set([...code.split(/['"`]/), ...(listed ?? []).map(({ name }) => name)])
  const own = savedTasks().filter((task) =>
    ('call' in task ? [task.call] : task.expect.calls)?.every(({ tool }) => tools.has(tool)),
  )
  const tasks = own.length > 0 ? writeTasks(own, `./${SCHEMA_FILE}`) : undefined
  const { files, tables } = assembleProject(kit, {
    code,
    tasks,
    lessonTables,
    userTables: playground.db.state.userTables,
  })
  const zip = await zipProject(files)
  useProject.setState(({ packed }) => ({ packed: packed + 1 }))
  return { ...zip, tables: tables.map(({ name }) => name), tasks: { packed: own.length, saved: savedTasks().length } }
}
