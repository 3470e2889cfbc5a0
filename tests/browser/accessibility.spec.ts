import { status } from './build-page.ts'
import { cells } from './compare-page.ts'
import { button, expectAccessible, request, result } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'
import { tour } from './tour.ts'

test.use({ reducedMotion: 'reduce' })

test.describe(() => {
  test.use({ hasTouch: true })

  test('axe finds nothing in any view, light or dark', async ({ page }) => {
    test.setTimeout(300_000)
    await tour(page, async (stop) => {
      await page.emulateMedia({ colorScheme: 'light' })
      await test.step(`${stop}, light`, () => expectAccessible(page))
      await page.emulateMedia({ colorScheme: 'dark' })
      // Only the colours differ.
      await test.step(`${stop}, dark`, () => expectAccessible(page, ['color-contrast', 'link-in-text-block']))
    })
  })
})

/** The focused control, or the box drawn around it, has an outline. An editor has its caret. */
function showsFocus() {
  const focused = document.activeElement!
  if (focused === document.body || focused.closest('.code-editor, [role=separator]')) return true
  return [focused, focused.parentElement!].some((it) => getComputedStyle(it).outlineStyle !== 'none')
}

test('the main path works by keyboard alone, and the focus always shows', async ({ page }) => {
  const { keyboard } = page
  async function tabTo(target, key = 'Tab') {
    await expect(target).toBeVisible()
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((it) => it === document.activeElement)) return
      await keyboard.press(key)
      expect(await page.evaluate(showsFocus), `on the way to ${target}`).toBe(true)
    }
    throw new Error(`${key} never reaches ${target}`)
  }
  async function press(target, key?) {
    await tabTo(target, key)
    await keyboard.press('Enter')
  }
  async function goTo(name) {
    await press(page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }), 'Shift+Tab')
    await expect(page).toHaveTitle(`${name} · MCP Playground`)
  }

  await page.goto('./#/explore')
  await expect(button(page, 'Call')).toBeVisible()
  await keyboard.press('Tab')
  await expect(button(page, 'Skip to the content')).toBeInViewport()
  await keyboard.press('Enter')
  await expect(page.getByRole('main', { name: 'Explore' })).toBeFocused()

  await press(button(page, 'Call'))
  await expect(result(page).locator('[aria-live]').first()).toContainText('Success')
  await expect(button(page, 'Call')).toBeFocused()

  await press(button(page, 'Share'), 'Shift+Tab')
  await expect(page.getByRole('dialog')).toBeVisible()
  await keyboard.press('Escape')
  await expect(button(page, 'Share')).toBeFocused()

  await goTo('Compare')
  await expect(page.getByRole('main', { name: 'Compare' })).toBeFocused()
  await press(button(page, 'Run'))
  await expect(cells(page, 'Answer')).toHaveText(['Correct', 'Correct'])

  await goTo('Evals')
  await tabTo(page.getByRole('radio', { name: 'Golden tasks' }))
  await keyboard.press('ArrowRight')
  await expect(page.getByRole('table', { name: 'Safety cases' })).toBeVisible()

  await goTo('Learn')
  await press(page.getByRole('link', { name: /Calling a tool/ }))
  await expect(page.getByRole('heading', { name: 'Calling a tool' })).toBeFocused()

  await goTo('Build')
  await press(button(page, 'Run'))
  await expect(status(page)).toContainText('Running')
  await expect(page.locator('.view-lines')).toBeVisible()
  await tabTo(page.getByRole('textbox', { name: 'server.ts' }))
  // Tab indents in the editor, until Escape hands it back.
  await keyboard.press('Escape')
  await tabTo(request(page).getByLabel(/^name/))
  await keyboard.type(catalog.monsters[0].name)
  await keyboard.press('Control+Enter')
  await expect(result(page)).toContainText('Success')
})
