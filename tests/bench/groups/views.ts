import type { Page } from '@playwright/test'
import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inRunningApp, pause, timeClick, type Sight } from '../tab.ts'

const VIEWS: Record<string, Sight> = {
  Learn: { text: 'Learn to design an MCP server' },
  Compare: { text: 'In this tab' },
  Build: { text: 'Download project' },
  Evals: { text: 'Golden tasks' },
  Explore: { text: 'getMonsterByName', within: 'Request' },
}

export default async function views(bench: Bench): Promise<Row[]> {
  const tabs: Record<string, number>[] = []
  while (tabs.length < bench.repeats)
    tabs.push(
      await inRunningApp(bench, async (page) => ({
        ...(await tour(page, 'first time')),
        ...(await tour(page, 'again')),
      })),
    )
  return Object.keys(tabs[0]).map((measure) => ({ measure, samples: tabs.map((tab) => tab[measure]), unit: 'ms' }))
}

async function tour(page: Page, when: string) {
  const times = {}
  for (const [name, sight] of Object.entries(VIEWS)) {
    await pause(page)
    const link = page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name })
    times[`Opening ${name}, ${when}`] = await timeClick(link, sight)
  }
  return times
}
