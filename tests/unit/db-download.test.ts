import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { gzipSync } from 'node:zlib'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { DATABASE_CONFIG } from '../../src/dataset/database-config.ts'
import { loadDataset } from '../../src/dataset/load.ts'
import { createPostgres } from '../../src/db/postgres.ts'
import { buildAssets } from '../../src/plugins/assets.ts'
import { spawnThread } from '../../src/db/node.ts'
import { bundleWorker } from './postgres.ts'

const { paths } = await buildAssets(await loadDataset(process.env.DATASET))
const worker = await bundleWorker()

const plainly = (response, file) => response.end(file)
let answer = plainly
const host = createServer((request, response) => answer(response, readFileSync(paths[request.url.slice(1)])))
await once(host.listen(0, '127.0.0.1'), 'listening')
afterAll(() => void host.close().closeAllConnections())

const assets = Object.fromEntries(
  Object.entries(paths).map(([part, path]) => [
    part,
    { url: `http://127.0.0.1:${host.address().port}/${part}`, bytes: readFileSync(path).length },
  ]),
)

function start(behaviour) {
  answer = behaviour
  const db = createPostgres(DATABASE_CONFIG, { load: async () => ({ assets }), spawn: spawnThread(worker) })
  onTestFinished(() => db.close())
  return db
}

test.each([
  ['as it is', plainly],
  ['with Content-Encoding', (response, file) => response.setHeader('content-encoding', 'gzip').end(gzipSync(file))],
])('starts when the host sends each file %s', async (_, behaviour) => {
  expect(await start(behaviour).query('SELECT 1 AS one')).toEqual([{ one: 1 }])
})

test('shows how much of a slow download has arrived', async () => {
  let release
  const held = new Promise((resolve) => (release = resolve))
  const db = start((response, file) => {
    response.write(file.subarray(0, 100_000))
    void held.then(() => response.end(file.subarray(100_000)))
  })
  const total = assets.wasm.bytes + assets.files.bytes + assets.snapshot.bytes
  await expect.poll(() => db.state.status).toEqual({ is: 'loading', received: 300_000, total })

  const statuses = []
  db.subscribe(() => statuses.push(db.state.status))
  release()
  await db.query('SELECT 1')
  expect(statuses.slice(-2)).toEqual([{ is: 'starting' }, { is: 'ready' }])
})

test.each([
  ['an error status', (response) => response.writeHead(503).end(), /503/],
  ['an HTML page', (response) => response.setHeader('content-type', 'text/html').end('<p>Sign in'), /sign-in page/],
  ['half a file', (response, file) => response.end(file.subarray(0, 100_000)), /Check your connection/],
  ['a stall', (response, file) => response.write(file.subarray(0, 100_000)), /nothing arrived for 5 s/],
  ['other bytes', (response, file) => response.end(Buffer.alloc(file.length, 'x')), /could not start/],
  [
    'a broken connection',
    (response, file) => response.write(file.subarray(0, 100_000), () => response.destroy()),
    /broke off/,
  ],
])('gives advice after %s, and a reset tries again', async (_, behaviour, advice) => {
  const db = start(behaviour)
  await expect(db.query('SELECT 1')).rejects.toMatchObject({ kind: 'unavailable' })
  expect(db.state.status).toEqual({ is: 'failed', advice: expect.stringMatching(advice) })

  answer = plainly
  await db.reset()
  expect(await db.query('SELECT 1 AS one')).toEqual([{ one: 1 }])
})
