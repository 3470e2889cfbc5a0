import type { Bench } from '../group.ts'
import { median, type Row } from '../report.ts'
import { inRunningApp, pause, timeClick } from '../tab.ts'

const SCORED = { text: 'Expected answer', within: 'Score card' }

/** From Run until the score card is painted. Reduced motion turns the animation off. */
export default async function compare(bench: Bench): Promise<Row[]> {
  const times = await inRunningApp(bench, async (page) => {
    await page.emulateMedia({ reducedMotion: 'reduce' })
    await page.getByRole('link', { name: 'Compare' }).click()
    const picker = page.getByRole('combobox', { name: 'Golden questions' })
    const run = page.getByRole('button', { name: 'Run', exact: true })
    await picker.locator('option[value=biome]').waitFor({ state: 'attached' })
    const tasks = await picker
      .locator('optgroup option')
      .evaluateAll((all) => all.map((it) => it.getAttribute('value')!).filter((id) => !id.startsWith('risky')))
    // The tokenizer arrives after the first run, and belongs to no comparison.
    await run.click()
    await page.getByText('Tokens (estimate)').waitFor()
    await page.evaluate(() => {
      new MutationObserver(() =>
        [...document.querySelectorAll('button')].find((it) => it.textContent === 'Allow')?.click(),
      ).observe(document.body, { childList: true, subtree: true })
    })

    const times = new Map<string, number[]>(tasks.map((task) => [task, []]))
    for (let round = 0; round < bench.repeats; round++)
      for (const [task, samples] of times) {
        // A change of lanes takes the last score card away.
        for (const server of ['weather', 'sql'])
          await page.getByRole('combobox', { name: 'First lane' }).selectOption(server)
        await picker.selectOption(task)
        await pause(page)
        samples.push(await timeClick(run, SCORED))
      }
    return [...times].sort(([, a], [, b]) => median(b) - median(a))
  })
  const [slowest, samples] = times[0]
  return [
    { measure: 'Scripted comparison, all tasks', samples: times.flatMap(([, each]) => each), unit: 'ms', atMost: 300 },
    { measure: `Scripted comparison, slowest task (${slowest})`, samples, unit: 'ms', atMost: 300 },
  ]
}
