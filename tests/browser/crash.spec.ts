import { button, expectAccessible, result } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'
import { lessonLink } from './learn-page.ts'

/** React then throws while it draws any element of that class, until `mend` is called. */
const breakClass = (page, name) =>
  page.addInitScript((name) => {
    const { setAttribute } = Element.prototype
    Element.prototype.setAttribute = function (key, value) {
      if (key === 'class' && String(value).split(' ').includes(name)) throw new Error(`No ${name} today`)
      setAttribute.call(this, key, value)
    }
    window['mend'] = () => (Element.prototype.setAttribute = setAttribute)
  }, name)

const call = (page) => button(page, 'Call').click()
const LESSON = lessonLink('why-tools')

// The class that breaks, one beside it that must stay, the address, and the way to the panel.
const PANELS: Record<string, [string, string, string, ((page) => Promise<void>)?]> = {
  'The toolbar': ['toolbar', 'request', './#/explore'],
  'The diagram': ['diagram', 'toolbar', './#/explore'],
  'The list': ['primitive', 'request', './#/explore'],
  'The request': ['request', 'result', './#/explore'],
  'The result': ['result', 'request', './#/explore'],
  'The traffic': ['traffic-rows', 'traffic-switch', './#/explore'],
  'This exchange': ['traffic-detail', 'traffic-rows', './#/explore', call],
  'The footer': ['credits', 'request', './#/explore'],
  Learn: ['learn-page', 'masthead', './#/learn'],
  'The lesson’s text': ['prose', 'tasks', LESSON],
  'The tasks': ['tasks', 'prose', LESSON],
  Explore: ['explore', 'tasks', lessonLink('tools-call')],
  'The comparison': ['one-question', 'compare-top', './#/compare'],
  'This lane': ['lane', 'one-question', './#/compare'],
  'The score card': ['score-card', 'lane', './#/compare', (page) => button(page, 'Run').click()],
  'The experiments': ['experiments', 'compare-top', './#/compare?tab=choose'],
  'The editor': ['build-editor', 'build-try', './#/build'],
  'My server': ['build-try', 'build-editor', './#/build'],
  'Golden tasks': ['evals-intro', 'evals', './#/evals'],
  Safety: ['evals-intro', 'evals', './#/evals?tab=safety'],
  'Design review': ['review', 'evals', './#/evals?tab=review'],
}

test.use({ reducedMotion: 'reduce' })

for (const [name, [broken, beside, address, reach]] of Object.entries(PANELS))
  test(`a crash in “${name}” stays there, and Try again brings it back`, async ({ page, allow }) => {
    // When the planted error meets a deferred render, React draws again at once, and reports that it recovered.
    allow.error(/React error #520/)
    if (!reach) await holdPostgres(page)
    await breakClass(page, broken)
    await page.goto(address)
    await reach?.(page)
    const crash = page.getByRole('alert').filter({ hasText: `${name} could not be shown` })
    await expect(crash.first()).toContainText(`No ${broken} today`)
    await expect(page.locator(`.${beside}`).first()).toBeVisible()

    await page.evaluate(() => window['mend']())
    await button(crash, 'Try again').first().click()
    await expect(page.locator(`.${broken}`).first()).toBeVisible()
  })

test('calls go on beside a panel that has crashed, and axe finds nothing', async ({ page }) => {
  await breakClass(page, 'traffic-rows')
  await page.goto('./#/explore')
  await expect(page.getByRole('alert')).toContainText('The traffic could not be shown')
  await call(page)
  await expect(result(page)).toContainText('Success')
  await expectAccessible(page)
})
