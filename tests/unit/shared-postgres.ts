import { afterAll } from 'vitest'
import { loadDataset as load } from '../../src/cli/pg-dataset.ts'
import { DATABASE_CONFIG } from '../../src/dataset/database-config.ts'
import { loadDataset } from '../../src/dataset/load.ts'
import { connectPostgres } from '../../src/db/pg.ts'
import { startCluster } from '../setup/pg-cluster.ts'

const { searchPath } = DATABASE_CONFIG
export const APP = { role: 'app', searchPath, tenantTables: ['field.sightings'] }

/** A real PostgreSQL that holds the data set, for one test file. `app` and `reader` are connected as those roles. */
export async function startSharedPostgres() {
  const cluster = await startCluster()
  await load(cluster.url(), await loadDataset(process.env.DATASET), { server: 'app', caller: 'reader' })
  const app = await connectPostgres(await cluster.login('server', 'IN ROLE app'), APP)
  const reader = await connectPostgres(await cluster.login('caller', 'IN ROLE reader'), { searchPath })
  afterAll(() => Promise.all([app.close(), reader.close()]).finally(cluster.remove))
  return { cluster, app, reader }
}
