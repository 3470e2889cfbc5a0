import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { buildBin, ROOT } from '../../unit/bin.ts'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'

const INSPECTOR = '2.19.0'
const SERVER = [
  process.execPath,
  join(ROOT, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'),
  join(ROOT, 'docs'),
]

const run = promisify(execFile)

/** Inspector is no dependency of the project, so it is installed at the first run. */
async function installInspector() {
  const folder = join(ROOT, `.cache/inspector-${INSPECTOR}`)
  const launcher = join(folder, 'node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js')
  if (!existsSync(launcher))
    await run('npm', [
      'install',
      '--prefix',
      folder,
      '--ignore-scripts',
      '--no-audit',
      `@modelcontextprotocol/inspector@${INSPECTOR}`,
    ])
  return launcher
}

/** No client can be quicker than the server's own start and exit. */
async function timeServerAlone() {
  const began = performance.now()
  const running = run(SERVER[0], SERVER.slice(1))
  running.child.stdin.end()
  await running
  return performance.now() - began
}

/** From launch to exit. A run that fails would be quick, and must not count. */
async function time(args, countTools) {
  const began = performance.now()
  const { stdout } = await run(process.execPath, args)
  return { ms: performance.now() - began, tools: countTools(JSON.parse(stdout)) }
}

export default async function check({ repeats }: Bench): Promise<Row[]> {
  const inspector = await installInspector()
  const bin = await buildBin()
  const pairs: number[][] = []
  try {
    // The first round warms up. Both run on plain Node, with no flags and without npx.
    for (let round = 0; round <= repeats; round++) {
      const ours = await time([bin.command.at(-1), 'check', '--json', '--', ...SERVER], ({ review }) => review.tools)
      const theirs = await time([inspector, '--cli', ...SERVER, '--method', 'tools/list'], ({ tools }) => tools.length)
      if (!ours.tools || ours.tools !== theirs.tools) throw new Error('The two did not see the same tools.')
      if (round > 0) pairs.push([ours.ms, theirs.ms, await timeServerAlone()])
    }
  } finally {
    bin.remove()
  }
  return [
    { measure: 'The filesystem server alone', samples: pairs.map(([, , alone]) => alone), unit: 'ms' },
    { measure: 'A whole check of it', samples: pairs.map(([ours]) => ours), unit: 'ms' },
    { measure: `Inspector ${INSPECTOR} lists its tools`, samples: pairs.map(([, theirs]) => theirs), unit: 'ms' },
    { measure: 'check, over Inspector', samples: pairs.map(([ours, theirs]) => ours / theirs), unit: '×', atMost: 1 },
  ]
}
