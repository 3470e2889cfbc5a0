import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadDataset } from '../../../src/dataset/load.ts'
import { clickToResult, domainKinds } from '../calls.ts'
import type { Bench } from '../group.ts'
import { writeLargeBestiary } from '../large-bestiary.ts'
import type { Row } from '../report.ts'
import { goldenInPage } from './evals.ts'
import open from './open.ts'
import reset from './reset.ts'

/** The measures that depend on the data, on a site built from ten times as much. */
export default async function large(small: Bench): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'large-bestiary-'))
  const [DATASET, DIST] = [join(folder, 'monsters'), join(folder, 'site')]
  try {
    writeLargeBestiary(DATASET)
    execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--logLevel', 'error'], {
      env: { ...process.env, DATASET, DIST },
    })
    const bench = { ...small, dist: DIST, dataset: await loadDataset(DATASET) }
    const { monsters } = bench.dataset
    const rows = [
      ...(await clickToResult(bench, domainKinds(monsters))),
      ...(await goldenInPage(bench)),
      ...(await reset(bench)),
      ...(await open(bench)),
    ]
    return rows.map((row) => ({ ...row, measure: `${monsters.length} monsters. ${row.measure}` }))
  } finally {
    rmSync(folder, { recursive: true })
  }
}
