import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { frame, jsonLines, launch, ROOT } from '../unit/bin.ts'

const scratch = mkdtempSync(join(tmpdir(), 'mcp-playground-'))
const checkout = join(scratch, 'checkout')
const { DATASET = 'sample' } = process.env
const env = { DATASET: existsSync(DATASET) ? resolve(DATASET) : DATASET, NODE_ENV: undefined }
const countMonsters = frame(1, 'tools/call', { name: 'query', arguments: { sql: 'SELECT count(*) FROM monsters' } })

async function run(cwd, command, { input = '', more = {} } = {}) {
  const { child, ended } = launch(command, { cwd, env: { ...env, ...more } })
  child.stdin.end(input)
  const { status, stdout, stderr } = await ended
  expect(status, stderr).toBe(0)
  return stdout
}

async function expectServer(cwd, command) {
  const replies = jsonLines(await run(cwd, [...command, 'serve', 'sql'], { input: countMonsters }))
  expect(replies).toMatchObject([{ result: { structuredContent: { rows: [['30']] } } }])
}

async function expectInstall(...source) {
  const project = mkdtempSync(join(scratch, 'project with spaces-'))
  writeFileSync(join(project, 'package.json'), '{}')
  await run(project, ['npm', 'install', '--prefer-offline', '--no-audit', ...source])
  expect(readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['mcp-playground'])
  const bin = join(project, 'node_modules/.bin/mcp-playground')
  await expectServer(tmpdir(), [bin])

  const site = launch([bin, '--port', '0'])
  onTestFinished(() => void site.stop())
  const url = await site.address()
  const [, script] = /<script[^>]+src="([^"]+)"/.exec(await (await fetch(url)).text()) ?? []
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript')

  const installed = join(project, 'node_modules/mcp-playground')
  const { catalog } = await import(pathToFileURL(join(installed, 'dist-cli/data.js')).href)
  for (const folder of ['dist', 'dist-cli'])
    expect(existsSync(join(installed, folder, 'dataset-licence.txt'))).toBe(catalog.about.id === 'ragmonsters')
}

beforeAll(async () => {
  await run(scratch, ['git', 'clone', '--quiet', ROOT, checkout])
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'))
  // The snapshot's name holds a hash of its sources, so a copy can only save time.
  mkdirSync(join(ROOT, '.cache/db'), { recursive: true })
  cpSync(join(ROOT, '.cache/db'), join(checkout, '.cache/db'), { recursive: true })
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test('a fresh checkout builds nothing until `npm run cli`, which prints only protocol', async () => {
  const more = { npm_command: 'ci', npm_config_local_prefix: checkout }
  await run(checkout, ['node', 'src/cli/scripts/prepare.js'], { more })
  expect(readdirSync(checkout).filter((name) => name.startsWith('dist'))).toEqual([])
  // A host starts all of its servers at once.
  await Promise.all([1, 2].map(() => expectServer(checkout, ['npm', 'run', '-s', 'cli', '--'])))
})

test.runIf(existsSync(join(DATASET, 'dataset')))('RAGmonsters is not packed without its licence', async () => {
  const unlicensed = join(scratch, 'unlicensed')
  cpSync(join(DATASET, 'dataset'), unlicensed, { recursive: true })
  const { status, stderr } = await launch(['npm', 'pack'], { cwd: checkout, env: { DATASET: unlicensed } }).ended
  expect([status, stderr]).toEqual([1, expect.stringContaining('must hold its licence')])
})

test('installed from `npm pack`, it serves the site and a server', async () => {
  const tarball = await run(checkout, ['npm', 'pack', '--silent'])
  await expectInstall(join(checkout, tarball.trim()))
})

test('installed from a git URL, it serves the site and a server', async () => {
  await expectInstall('--allow-git=root', `git+${pathToFileURL(checkout).href}`)
})
