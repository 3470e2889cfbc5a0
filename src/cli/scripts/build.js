// These scripts are JavaScript because they run before anything is built, and a loader would slow every start.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'

export const ROOT = resolve(import.meta.dirname, '../../..')
const BIN = join(ROOT, 'dist-cli')
const STAMP = '.built-from'
const BUILD_WAIT_MS = 120_000

export const hasSite = () => existsSync(join(ROOT, 'dist/index.html'))
export const buildSite = () => vite(['--outDir', 'dist'])

export async function buildBin(dataset = process.env.DATASET ?? '') {
  // A host may start several servers at once. Renaming is atomic, so each sees a complete build. The first one wins.
  const temporary = join(ROOT, `.cache/cli-${process.pid}`)
  const before = builtAt()
  await vite(['--config', 'src/cli/vite.config.ts', '--outDir', temporary], dataset)
  writeFileSync(join(temporary, STAMP), dataset)
  try {
    if (builtAt() === before) rmSync(BIN, { recursive: true, force: true })
    renameSync(temporary, BIN)
  } catch (error) {
    rmSync(temporary, { recursive: true, force: true })
    if (!builtAt()) throw error
  }
}

/**
 * Rebuilds if the sources or DATASET changed. MCP hosts often drop DATASET, so if it is unset the last value is kept.
 */
export async function rebuildBinIfStale() {
  const built = builtAt()
  const last = built ? readFileSync(join(BIN, STAMP), 'utf8') : ''
  const dataset = process.env.DATASET ?? last
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).map((path) => join('src', path))
  const changed = [...sources, 'package.json', 'package-lock.json'].some((path) => changedAt(join(ROOT, path)) > built)
  if (changed || dataset !== last) await buildBin(dataset)
}

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
const builtAt = () => changedAt(join(BIN, STAMP))

/** Vite allows one build at a time in a project, so this waits for its turn. */
export async function vite(args, dataset = process.env.DATASET) {
  const program = join(ROOT, 'node_modules/vite/bin/vite.js')
  if (!existsSync(program)) fail(`The build tools are missing. Run "npm ci" in ${ROOT} first.`)
  for (const deadline = Date.now() + BUILD_WAIT_MS; ; await setTimeout(500)) {
    // Stdin and stdout belong to the protocol, so the build gets neither.
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [program, 'build', '--logLevel', 'warn', '--emptyOutDir', ...args],
      { cwd: ROOT, env: { ...process.env, NODE_ENV: 'production', DATASET: dataset }, encoding: 'utf8' },
    )
    if (status !== 0 && stderr.includes('another Vite build process') && Date.now() < deadline) continue
    if (status !== 0) fail(`The build failed.\n${stdout}${stderr}`)
    return void process.stderr.write(stdout + stderr)
  }
}

export function fail(message) {
  console.error(`mcp-playground: ${message}`)
  process.exit(1)
}
