import { afterAll, vi } from 'vitest'

// The page's own state runs here, on the Node builds of Postgres and of the sandbox.
vi.mock('../../src/app/postgres.ts', async () => {
  const { create } = await import('zustand')
  const { db, catalog } = await (await import('./postgres.ts')).startPostgres()
  const usePostgres = create(() => db.state)
  db.subscribe(() => usePostgres.setState(db.state))
  return { db, catalog, usePostgres }
})
vi.mock('../../src/features/database/store.ts', async () => {
  const { createPlayground } = await import('../../src/playground/playground.ts')
  const { db, catalog } = (await import('../../src/app/postgres.ts')) as any
  const playground = createPlayground({ db, catalog })
  return { playground, resets: 0, resetDatabase: () => playground.reset() }
})
vi.mock('../../src/sandbox/launch.ts', async () => ({
  launchInSandbox: (await import('./learner.ts')).launchHere,
  prepareSandbox() {},
}))
// The zip is made from files that only a build has. The browser test downloads the real one.
vi.mock('virtual:project', () => ({ default: {} }))
vi.mock('../../src/sandbox/project/zip.ts', () => ({ zipProject: () => ({ name: '', bytes: new Uint8Array() }) }))

// First, since PGlite would take the stand-in window for a browser when it has to build the snapshot.
export const { playground } = await import('../../src/features/database/store.ts')

vi.stubGlobal('requestAnimationFrame', setTimeout)
vi.stubGlobal('cancelAnimationFrame', clearTimeout)
vi.stubGlobal('matchMedia', () => ({ matches: true }))
vi.stubGlobal('window', { setTimeout })

export const course = await import('../../src/features/learn/course.ts')
export const build = await import('../../src/features/build/store.ts')

afterAll(() => playground.db.close())
