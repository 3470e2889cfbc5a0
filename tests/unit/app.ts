import { afterAll, vi } from 'vitest'
import { createApp } from '../../src/app/create-app.ts'
import { launchHere } from './learner.ts'
import { startPostgres } from './postgres.ts'

/** The app without its views, on the Node builds of Postgres and of the sandbox. */
export async function startApp() {
  const { db } = await startPostgres()
  afterAll(() => db.close())
  vi.stubGlobal('requestAnimationFrame', setTimeout)
  vi.stubGlobal('cancelAnimationFrame', clearTimeout)
  vi.stubGlobal('matchMedia', () => ({ matches: true }))
  return createApp({ db, sandbox: { launch: launchHere, prepare() {} } })
}
