import { messageOf } from '../../host/failure.ts'
import type { Lesson } from '../../lessons/course.ts'
import type { Lease } from '../../playground/lease.ts'
import { packLessonTables } from '../build/project.ts'
import { countLessonTables, usePostgres } from '../database/store.ts'
import { playground } from '../engines.ts'
import { updateLesson } from './store.ts'

/** Keeps a lesson's own tables in the database until `stop`, with the visitor's data set aside meanwhile. */
export function keepTables(lesson: Lesson, sql: (role: string) => string) {
  let lease: Lease | undefined
  let creating: Promise<unknown> | undefined

  async function create() {
    lease ??= await playground.lease()
    await playground.db.unguarded(`COMMIT; ${sql('app')}`)
  }

  function start() {
    creating ??= create()
      .catch((error) => updateLesson(lesson, { problem: `The lesson’s tables could not be made. ${messageOf(error)}` }))
      .finally(() => (creating = undefined))
  }

  countLessonTables(1)
  packLessonTables(sql)
  start()
  // A reset removes the tables.
  const unsubscribe = usePostgres.subscribe(({ status, changed }) => status.is === 'ready' && !changed && start())

  return {
    created: async () => creating,
    async stop() {
      unsubscribe()
      packLessonTables(undefined)
      await creating
      await lease?.release()
      countLessonTables(-1)
    },
  }
}
