// `npm run migrate`: applies the migrations that PostgreSQL has not had yet. If one fails, none is applied.
import { pipeline } from 'node:stream/promises'
import { from as copyFrom } from 'pg-copy-streams'
import { createPool } from '../../../../../db/pg-pool.ts'
import { readMigrations } from './migrations.ts'

const ROLE_TAKEN =
  '\nRoles belong to the whole cluster, and reusing one would open this database to its members. Rename them in db.ts and migrations/.'

async function migrate(url = '') {
  if (!url.trim()) throw new Error('Set DATABASE_URL, with a role that may create tables and roles.')
  const pool = createPool(url)
  const applied: string[] = []
  await pool.lend(async (client, commit) => {
    await client.query(`BEGIN;
      CREATE TABLE IF NOT EXISTS public.mcp_migrations (name text PRIMARY KEY, applied_at timestamptz DEFAULT now())`)
    for (const { name, sql, csv } of readMigrations()) {
      const { rowCount } = await client.query('INSERT INTO public.mcp_migrations VALUES ($1) ON CONFLICT DO NOTHING', [
        name,
      ])
      if (rowCount === 0) continue
      await (csv ? pipeline([csv], client.query(copyFrom(sql))) : client.query(sql)).catch(
        (cause: Error & { routine?: string }) => {
          const advice = cause.routine === 'CreateRole' && cause.message.includes('exists') ? ROLE_TAKEN : ''
          throw new Error(`migrations/${name} failed, so nothing was changed: ${cause.message}${advice}`, { cause })
        },
      )
      applied.push(name)
    }
    await commit()
  })
  await pool.close()
  return applied
}

try {
  const applied = await migrate(process.env.DATABASE_URL)
  console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.')
} catch (error) {
  console.error((error as Error).message)
  process.exit(1)
}
