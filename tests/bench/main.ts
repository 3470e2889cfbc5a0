import { existsSync, readdirSync } from 'node:fs'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { loadDataset } from '../../src/dataset/load.ts'
import { findBrowser } from '../setup/find-browser.ts'
import type { Group } from './group.ts'
import { markdownTable, type Row } from './report.ts'

/** These take minutes each, so they run only when named, or with `--all`. */
const SLOW = ['large', 'limits', 'long-session', 'model']

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repeats: { type: 'string', default: '5' }, all: { type: 'boolean' } },
})
const repeats = Number(values.repeats)
const dist = process.env.DIST || 'dist'
const known = readdirSync(new URL('groups', import.meta.url)).map((file) => file.replace(/\.ts$/, ''))
const usual = known.filter((name) => values.all || !SLOW.includes(name))
const chosen = positionals.length > 0 ? positionals.map((name) => name.toLowerCase()) : usual

const unknown = chosen.find((name) => !known.includes(name))
if (unknown) refuse(`There is no group "${unknown}". Choose from: ${known.join(', ')}.`)
if (!Number.isInteger(repeats) || repeats < 1) refuse(`--repeats takes a whole number from 1, not "${values.repeats}".`)
if (!existsSync(join(dist, 'index.html'))) refuse(`There is no built site in ${dist}. Run "npm run build" first.`)

const load = loadavg()[0].toFixed(1)
const dataset = await loadDataset(process.env.DATASET)
const browser = await chromium.launch({ executablePath: findBrowser() })
const rows: Row[] = []
for (const name of chosen) {
  console.error(`Measuring ${name}… (${Math.round(process.uptime())} s in)`)
  try {
    const group: Group = (await import(`./groups/${name}.ts`)).default
    rows.push(...(await group({ browser, dataset, dist, repeats })))
  } catch (error) {
    // The other groups' figures are still worth having.
    console.error(`The group "${name}" failed:`, error)
    process.exitCode = 1
  }
}

console.log(`
${dataset.about.title}, ${repeats} repeats. Chromium ${browser.version()}, Node ${process.versions.node}, \
${availableParallelism()} cores (${cpus()[0]?.model.trim()}), load ${load} at the start.

${markdownTable(rows)}`)
await browser.close()

function refuse(message): never {
  console.error(message)
  process.exit(2)
}
