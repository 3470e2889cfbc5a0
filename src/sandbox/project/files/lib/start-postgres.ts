import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createPostgres } from '../../../../db/postgres.ts'
import { readEngine, spawnThread } from '../../../../db/node.ts'

export function startPostgres() {
  return createPostgres({
    async load() {
      // Building the database takes seconds, which this process needs for answering its host.
      const cwd = fileURLToPath(new URL('.', import.meta.url))
      const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'build-database.ts'], { cwd })
      return readEngine(JSON.parse(stdout))
    },
    spawn: spawnThread(new URL('postgres-thread.js', import.meta.url)),
  })
}
