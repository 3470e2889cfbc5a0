import { execSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'rolldown'
import { buildBin, launch, ROOT } from '../unit/bin.ts'

const BOTH = ['tools-list', 'resources-list', 'prompts-list', 'server-sse-multiple-streams', 'dns-rebinding-protection']
const SCENARIOS = {
  '2025-11-25': [...BOTH, 'server-initialize', 'ping', 'server-session-lifecycle'],
  '2026-07-28': [...BOTH, 'caching', 'http-header-validation', 'sep-2164-resource-not-found'],
}

const auth = (names: string) => names.split(/\s+/).map((name) => `auth/${name}`)

/**
 * Our host against the suite's servers. These don't apply:
 * - auth/basic-cimd: a client's metadata document must name its own address, and one build is served from any.
 * - auth/2025-03-26-oauth-endpoint-fallback: the host doesn't guess at endpoints, or every server that only wants a
 *   token would be offered a sign-in. Later revisions dropped the guess.
 * - The extensions, which the host doesn't claim. Those of authorization are client credentials, workload identity,
 *   enterprise-managed authorization and DPoP.
 */
const CLIENT_BOTH = [
  'tools_call',
  'json-schema-2020-12-preservation',
  ...auth(`metadata-default metadata-var1 metadata-var2 metadata-var3 pre-registration scope-from-www-authenticate
    scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit token-endpoint-auth-basic
    token-endpoint-auth-post token-endpoint-auth-none`),
]
const CLIENT_SCENARIOS = {
  '2025-03-26': auth('2025-03-26-oauth-metadata-backcompat'),
  '2025-11-25': [...CLIENT_BOTH, 'initialize', 'elicitation-sep1034-client-defaults', 'sse-retry'],
  '2026-07-28': [
    ...CLIENT_BOTH,
    'request-metadata',
    'sep-2322-client-request-state',
    'http-standard-headers',
    'http-custom-headers',
    'http-invalid-tool-headers',
    'json-schema-ref-no-deref',
    ...auth(`resource-mismatch offline-access-scope offline-access-not-supported authorization-server-migration
      iss-supported iss-not-advertised iss-supported-missing iss-wrong-issuer iss-unexpected iss-normalized
      metadata-issuer-mismatch`),
  ],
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
const folder = mkdtempSync(join(tmpdir(), 'conformance-'))
const totals = { passed: 0, failed: 0 }

async function run(side: string, target: string[], scenarios: Record<string, string[]>) {
  for (const [revision, names] of Object.entries(scenarios)) {
    for (const scenario of names.filter((name) => new RegExp(pattern).test(name))) {
      const results = join(folder, side, revision, scenario)
      const options = [...target, '--spec-version', revision, '--scenario', scenario, '--output-dir', results]
      const { status, stdout, stderr } = await launch([...tool, side, ...options], { cwd: folder }).ended
      const checks = readChecks(results)
      const count = (wanted) => checks.filter((check) => check.status === wanted).length
      const passed = status === 0 && count('SUCCESS') > 0 && count('FAILURE') === 0
      totals[passed ? 'passed' : 'failed']++
      const tally = `${count('SUCCESS')} checks met, ${count('FAILURE')} failed, ${count('WARNING')} warnings`
      console.log(`${passed ? 'pass' : 'FAIL'}  ${side}  ${revision}  ${scenario.padEnd(42)} ${tally}`)
      if (!passed || count('WARNING') > 0) console.log(stdout, stderr)
    }
  }
}

async function runServer() {
  const bin = await buildBin()
  const server = launch([...bin.command, 'serve', 'monsters', '--http', '0'])
  try {
    await run('server', ['--url', await server.address()], SCENARIOS)
  } finally {
    await server.stop()
    bin.remove()
  }
}

async function runClient() {
  const output = { file: join(folder, 'client.mjs'), codeSplitting: false }
  await build({
    input: join(import.meta.dirname, 'client.ts'),
    platform: 'node',
    resolve: { mainFields: ['module', 'main'] },
    output,
  })
  await run('client', ['--command', 'node client.mjs'], CLIENT_SCENARIOS)
}

// `npm run conformance client` or `server` runs one side, and `client auth/` only the scenarios that match.
const [, , only, pattern = ''] = process.argv
try {
  if (only !== 'client') await runServer()
  if (only !== 'server') await runClient()
} finally {
  rmSync(folder, { recursive: true })
}
console.log(`\n  ${totals.passed} passed\n  ${totals.failed} failed`)
process.exitCode = totals.failed > 0 ? 1 : 0
