// Runs PGlite on this process's own copy of the migrated database, and answers one statement at a time.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { parentPort, workerData } from 'node:worker_threads'
import { PGlite } from '@electric-sql/pglite'
import { register } from 'tsx/esm/api'

// A worker thread doesn't inherit the TypeScript loader.
register({ tsconfig: false })
const { DatabaseError } = await import('../../../../../db/database.ts')
const { REVOKE_UNSAFE_PRIVILEGES, runReadOnly, runServerSql } = await import('../../../../../db/statements.ts')
const { readMigrations } = await import('./migrations.ts')

const { searchPath, roles } = workerData
const CACHE = fileURLToPath(new URL('../../.cache/', import.meta.url))

const open = (dataDir) =>
  PGlite.create({
    dataDir,
    startParams: [...PGlite.defaultStartParams, '-c', `search_path=${searchPath.join()}`],
    // This locale sorts the same on every machine.
    initDbStartParams: ['--wal-segsize=1', '--locale-provider=builtin', '--builtin-locale=C.UTF-8'],
  })

/** The folder of a database that has had the migrations. It is built again when they or the packages change. */
async function migrated() {
  const migrations = readMigrations()
  const hash = createHash('sha256').update(readFileSync(new URL('../../package.json', import.meta.url)))
  for (const { sql, csv = '' } of migrations) hash.update(sql).update(csv)
  const folder = `${CACHE}migrated-${hash.digest('hex').slice(0, 16)}`
  if (existsSync(folder)) return folder

  const building = `${CACHE}building-${process.pid}`
  const pg = await open(building)
  for (const { name, sql, csv } of migrations)
    await (csv ? pg.query(sql.replace('STDIN', "'/dev/blob'"), [], { blob: new Blob([csv]) }) : pg.exec(sql)).catch(
      (error) => Promise.reject(new Error(`migrations/${name} failed: ${error.message}`)),
    )
  await pg.exec(REVOKE_UNSAFE_PRIVILEGES)
  await pg.close()
  try {
    renameSync(building, folder)
  } catch (error) {
    // Another process may have been quicker.
    if (!existsSync(folder)) throw error
  }
  return folder
}

function hasEnded(pid) {
  try {
    return pid === process.pid || !process.kill(pid, 0)
  } catch (error) {
    return error.code === 'ESRCH'
  }
}

// A host may start several servers, and they must not share files.
const own = `${CACHE}running-${process.pid}`
if (!workerData.restart) {
  mkdirSync(CACHE, { recursive: true })
  for (const name of readdirSync(CACHE)) {
    const [, pid] = /^(?:building|running)-(\d+)$/.exec(name) ?? []
    if (pid && hasEnded(Number(pid))) rmSync(CACHE + name, { recursive: true, force: true })
  }
  cpSync(await migrated(), own, { recursive: true })
}
const pg = await open(own)

// Any other error is a crash, and ends this worker.
parentPort.on('message', async (statement) => {
  const running =
    statement.type === 'readOnly'
      ? runReadOnly(pg, roles.caller, statement.sql)
      : runServerSql(pg, roles.server, statement)
  const value = await running.catch((error) => (error instanceof DatabaseError ? error : Promise.reject(error)))
  const error = value instanceof DatabaseError && { message: value.message, details: value.details }
  parentPort.postMessage(error ? { error } : { value })
})
parentPort.postMessage('ready')
