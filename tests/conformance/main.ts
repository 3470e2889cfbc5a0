import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildBin, launch, ROOT } from '../unit/bin.ts'

const BOTH = ['tools-list', 'resources-list', 'prompts-list', 'server-sse-multiple-streams', 'dns-rebinding-protection']
const SCENARIOS = {
  '2025-11-25': [...BOTH, 'server-initialize', 'ping', 'server-session-lifecycle'],
  '2026-07-28': [...BOTH, 'caching', 'http-header-validation', 'sep-2164-resource-not-found'],
}

/** The tool needs Node 22, so it stays out of the project's own install, and brings a Node where it has to. */
function installTool() {
  const tooOld = parseInt(process.versions.node) < 22
  const dependencies = { '@modelcontextprotocol/conformance': '0.2.0-alpha.12', ...(tooOld && { node: '22.24.0' }) }
  const folder = join(ROOT, '.cache/conformance')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }))
  execSync('npm install --prefer-offline --no-audit --no-fund --loglevel error', { cwd: folder, stdio: 'inherit' })
  const node = tooOld ? join(folder, 'node_modules/node/bin/node') : process.execPath
  return [node, join(folder, 'node_modules/@modelcontextprotocol/conformance/dist/index.js')]
}

function readChecks(folder: string) {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  return files
    .filter((file) => file.endsWith('checks.json'))
    .flatMap((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
}

const tool = installTool()
const bin = await buildBin()
const server = launch([...bin.command, 'serve', 'monsters', '--http', '0'])
const totals = { passed: 0, failed: 0 }
try {
  const url = await server.address()
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const results = join(bin.folder, revision, scenario)
      const options = ['--url', url, '--spec-version', revision, '--scenario', scenario, '--output-dir', results]
      const { status, stdout, stderr } = await launch([...tool, 'server', ...options]).ended
      const checks = readChecks(results)
      const count = (wanted) => checks.filter((check) => check.status === wanted).length
      const passed = status === 0 && count('SUCCESS') > 0 && count('FAILURE') === 0
      totals[passed ? 'passed' : 'failed']++
      const tally = `${count('SUCCESS')} checks met, ${count('FAILURE')} failed, ${count('WARNING')} warnings`
      console.log(`${passed ? 'pass' : 'FAIL'}  ${revision}  ${scenario.padEnd(28)} ${tally}`)
      if (!passed || count('WARNING') > 0) console.log(stdout, stderr)
    }
  }
} finally {
  await server.stop()
  bin.remove()
}
console.log(`\n  ${totals.passed} passed\n  ${totals.failed} failed`)
process.exitCode = totals.failed > 0 ? 1 : 0
