import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import { buildPlainPage } from '../plain-page/build.ts'
import type { Row } from '../report.ts'
import { LOOPBACK, staticHost, VENUE } from '../static-host.ts'
import { inNewTab, inResult, lookUp, visit } from '../tab.ts'

const TOOL_LIST = { text: 'listMonstersByHabitat' }

export default async function open(bench: Bench): Promise<Row[]> {
  const plainPage = await buildPlainPage(bench.dataset.monsters)
  const fast = await coldOpens(bench, plainPage, LOOPBACK)
  const slow = await coldOpens(bench, plainPage, VENUE)

  const times = (name, runs, atLeast): Row[] => [
    { measure: `Cold open to first result, ${name}`, samples: runs.map((run) => run.app.ms), unit: 'ms' },
    { measure: `The plain page, ${name}`, samples: runs.map((run) => run.plain.ms), unit: 'ms' },
    { measure: `Times faster, ${name}`, samples: runs.map((run) => run.plain.ms / run.app.ms), unit: '×', atLeast },
  ]
  const kilobytes = (runs) => runs.map((run) => run.tools.bytes / 1e3)
  return [
    ...times(LOOPBACK.name, fast, 3.5),
    ...times(VENUE.name, slow, 1.5),
    { measure: `Cold open to tool list, ${VENUE.name}`, samples: slow.map((run) => run.tools.ms), unit: 'ms' },
    { measure: `Download before the tool list, ${VENUE.name}`, samples: kilobytes(slow), unit: 'kB', atMost: 250 },
    { measure: `Download before the tool list, ${LOOPBACK.name}`, samples: kilobytes(fast), unit: 'kB' },
    {
      measure: 'Download before the first result',
      samples: [...fast, ...slow].map((run) => run.app.bytes / 1e6),
      unit: 'MB',
      atMost: 5,
    },
    { measure: 'Download of the plain page', samples: fast.map((run) => run.plain.bytes / 1e6), unit: 'MB' },
  ]
}

async function coldOpens({ browser, dist, dataset, repeats }: Bench, plainPage, link) {
  const appHost = await staticHost(dist, { link })
  // The app packs its engine itself. Without this, the reference would lose on 16 MB of raw files.
  const plainHost = await staticHost(plainPage, { link, gzipEverything: true })
  const [monster] = dataset.monsters
  const result = inResult(lookUp(monster).shows)

  async function openApp(page: Page) {
    const [tools, app] = await visit(page, appHost, { sights: [TOOL_LIST, result], press: 'Call' })
    return { tools, app }
  }
  async function openPlain(page: Page) {
    const [plain] = await visit(page, plainHost, {
      sights: [result],
      query: `?name=${encodeURIComponent(monster.name)}`,
    })
    return { plain }
  }

  try {
    const runs: any[] = []
    for (let run = 0; run < repeats; run++) {
      // Taking turns to go first spreads any drift in the machine's speed over both.
      const [first, second] = run % 2 === 0 ? [openApp, openPlain] : [openPlain, openApp]
      runs.push({ ...(await inNewTab<object>(browser, first)), ...(await inNewTab<object>(browser, second)) })
    }
    return runs
  } finally {
    await Promise.all([appHost.close(), plainHost.close()])
  }
}
