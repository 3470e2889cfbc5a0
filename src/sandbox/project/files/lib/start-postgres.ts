import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { DATABASE_CONFIG } from '../../../../dataset/database-config.ts'
import { createPostgres } from '../../../../db/postgres.ts'
import { readEngine, spawnThread } from '../../../../db/node.ts'

export function startPostgres() {
  return createPostgres(DATABASE_CONFIG, {
    async load() {
      // Building the database takes seconds. A child process does it, so that this one can answer its host meanwhile.
      const cwd = fileURLToPath(new URL('.', import.meta.url))
      const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'build-database.ts'], { cwd })
      return readEngine(JSON.parse(stdout))
    },
    spawn: spawnThread(new URL('postgres-thread.js', import.meta.url)),
  })
}
