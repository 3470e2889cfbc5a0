import type { Bench } from '../group.ts'
import type { Row } from '../report.ts'
import { inNewTab, pause, timeClick } from '../tab.ts'

const PAGE = `<button>Call</button><p></p><script>
  const worker = new Worker(URL.createObjectURL(new Blob(['let n = 0; onmessage = () => postMessage(n++)'])))
  worker.onmessage = ({ data }) => (document.querySelector('p').textContent = 'Answer ' + data)
  document.querySelector('button').onclick = () => worker.postMessage(null)
</script>`

/** The least that any page with a worker can take from a click to a painted answer, in this browser. */
export default function floor({ browser, repeats }: Bench): Promise<Row[]> {
  return inNewTab(browser, async (page) => {
    await page.goto(`data:text/html,${encodeURIComponent(PAGE)}`)
    const samples: number[] = []
    while (samples.length < 6 * repeats) {
      await pause(page)
      samples.push(await timeClick(page.getByRole('button'), { text: `Answer ${samples.length}` }))
    }
    return [
      { measure: 'Click to painted answer on an empty page, from a worker that does nothing', samples, unit: 'ms' },
    ]
  })
}
