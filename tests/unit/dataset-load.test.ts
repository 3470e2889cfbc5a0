import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { download, sha256, Unreachable } from '../../src/dataset/download.ts'
import { readFolder } from '../../src/dataset/folder.ts'
import { loadDataset } from '../../src/dataset/load.ts'
import { isRagmonsters } from '../../src/dataset/ragmonsters.ts'

type Files = Record<string, string>

const template = await readFile(new URL('../../src/dataset/sample/fogmutton.md', import.meta.url), 'utf8')
const entry = (name: string, rarity = 'Rare') => template.replace('Fogmutton', name).replace('Uncommon', rarity)

async function folderOf(files: Files) {
  const folder = await mkdtemp(join(tmpdir(), 'dataset-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), text)
  }
  return folder
}

async function serve(answer: RequestListener) {
  const server = createServer(answer)
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close().closeAllConnections())
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { baseUrl, cacheDir: await folderOf({}), timeoutMs: 30_000 }
}

function serveFiles(files: Files, asked: string[] = []) {
  return serve(({ url = '' }, response) => {
    const text = files[url.slice(1)]
    asked.push(url)
    response.writeHead(text === undefined ? 404 : 200).end(text)
  })
}

describe('a folder', () => {
  test.each(['', 'dataset/'])('gives the monsters under "./%s" in name order, and the licence', async (under) => {
    const files = { [`${under}1.md`]: entry('Zed'), [`${under}2.MD`]: entry('abe'), [`${under}._1.md`]: '' }
    const dataset = await loadDataset(await folderOf({ ...files, 'README.md': '# Mine', LICENSE: 'Be kind' }))
    expect(dataset).toMatchObject({ about: { id: 'custom' }, licence: 'Be kind' })
    expect(dataset.monsters.map(({ name }) => name)).toEqual(['abe', 'Zed'])
  })

  test('takes the usual spelling of a value', async () => {
    const files = { 'a.md': entry('A', 'veryrare'), 'b.md': entry('B', 'Very Rare'), 'c.md': entry('C', 'Very  Rare') }
    const { monsters } = await loadDataset(await folderOf(files))
    expect(monsters.map(({ rarity }) => rarity)).toEqual(['Very Rare', 'Very Rare', 'Very Rare'])
  })

  test('may not use a name twice', async () => {
    const folder = await folderOf({ 'a.md': entry('Twin'), 'b.md': entry('TWIN') })
    await expect(loadDataset(folder)).rejects.toThrow(/b\.md: Name: .*a\.md/)
  })

  test('must exist and hold a monster', async () => {
    const folder = await folderOf({ 'README.md': '# Mine' })
    await expect(loadDataset(folder)).rejects.toThrow('holds no monsters')
    await expect(loadDataset(join(folder, 'typo'))).rejects.toThrow('"ragmonsters", "sample" or a folder')
  })
})

describe('the download', () => {
  const files = { 'a.md': 'first', 'deep/b.md': 'second' }
  const hashes = { 'a.md': sha256('first'), 'deep/b.md': sha256('second') }

  test('fetches each file once, and again when its cached copy is corrupt', async () => {
    const asked: string[] = []
    const options = await serveFiles(files, asked)
    await download(hashes, options)
    await writeFile(join(options.cacheDir, 'deep/b.md'), 'sec')
    await download(hashes, options)
    expect(Object.fromEntries(await download(hashes, options))).toEqual(files)
    expect(asked.sort()).toEqual(['/a.md', '/deep/b.md', '/deep/b.md'])
  })

  test('reports an altered file before a missing one, and does not cache it', async () => {
    const options = await serveFiles({ 'deep/b.md': 'altered' })
    await expect(download(hashes, options)).rejects.toThrow(/b\.md has the SHA-256/)
    await expect(readFile(join(options.cacheDir, 'deep/b.md'))).rejects.toThrow('ENOENT')
  })

  const outages: [string, RequestListener][] = [
    ['silence', () => {}],
    ['a dropped connection', (request) => request.socket.destroy()],
    ['a stalled body', (_, response) => response.write('#')],
    ['a server error', (_, response) => response.writeHead(503).end()],
  ]

  test.each(outages)('after %s, the sample stands in unless RAGmonsters was asked for', async (_, answer) => {
    const options = { ...(await serve(answer)), timeoutMs: 200 }
    const { about } = await loadDataset(' ', options)
    expect(about.id).toBe('sample')
    expect(about.notice).toContain('RAGmonsters could not be downloaded')
    await expect(loadDataset('ragmonsters', options)).rejects.toThrow(Unreachable)
  })

  test('never falls back after a wrong hash', async () => {
    const options = await serve((_, response) => response.end('<h1>Log in to the Wi-Fi</h1>'))
    await expect(loadDataset(undefined, options)).rejects.toThrow('SHA-256')
  })
})

const real = process.env.DATASET ? await readFolder(process.env.DATASET).catch(() => undefined) : undefined
const hasRagmonsters = real !== undefined && isRagmonsters(real.files)

describe.runIf(hasRagmonsters)('RAGmonsters (skipped unless DATASET is a folder that holds it)', () => {
  const lf = (text = '') => text.replaceAll('\r\n', '\n')
  const files: Files = { 'LICENSE.md': lf(real?.licence) }
  for (const { name, text } of real?.files ?? []) files[`dataset/${name}`] = lf(text)

  test('has the rows of the upstream database', async () => {
    const { monsters } = await loadDataset(process.env.DATASET)
    const keywords = monsters.flatMap((monster) => monster.keywords)
    expect([monsters.length, keywords.length]).toEqual([30, 90])
    expect(keywords.flatMap(({ abilities }) => abilities)).toHaveLength(270)
    for (const { flaws, augments, hindrances } of monsters) {
      expect([flaws.length, augments.length, hindrances.length]).toEqual([2, 2, 2])
    }
    const unmeasured = monsters.filter(({ height }) => height === null)
    expect(unmeasured.map(({ name }) => name)).toEqual(['Mirrormorph', 'Quantumflux'])
  })

  test('is the same from the download, a clone and its dataset folder', async () => {
    const downloaded = await loadDataset(undefined, await serveFiles(files))
    expect(downloaded).toMatchObject({ about: { id: 'ragmonsters' }, licence: expect.stringContaining('Horacio') })
    const clone = await folderOf(files)
    expect(await loadDataset(clone)).toEqual(downloaded)
    expect(await loadDataset(join(clone, 'dataset'))).toEqual(downloaded)
  })

  test('is a custom set once a monster is added', async () => {
    const { about } = await loadDataset(await folderOf({ ...files, 'dataset/extra.md': entry('Extra') }))
    expect(about.id).toBe('custom')
  })
})
