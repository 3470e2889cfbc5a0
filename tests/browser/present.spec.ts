import { expectAccessible, openConnection } from './explore-page.ts'
import { catalog, expect, test } from './fixtures.ts'
import { clipped } from './present-page.ts'

/** Each beat's scene and number, and words that only its real result has. */
const BEATS: [string, RegExp][] = [
  ['Discover 1/3', /supportedVersions/],
  ['Discover 2/3', /query.*deleteSighting/],
  ['Discover 3/3', /listMonstersByType.*enum/],
  ['Call 1/3', /"arguments"/],
  ['Call 2/3', /"summary"/],
  ['Call 3/3', /must be one of/],
  ['Compare 1/4', /ANSWER:.*ANSWER:/s],
  ['Compare 2/4', /Correct.*Correct.*With caching.*fewer tokens/],
  ['Compare 3/4', /Other tenants’ rows40 of 40.*0 of 40/],
  ['Compare 4/4', /Made-up tables added/],
  ['Escape 1/4', /Only one statement/],
  ['Escape 2/4', /list of tables: flaws/],
  ['Escape 3/4', /internal:/],
  ['Escape 4/4', /Success.*lives in/],
  ['Guards 1/6', /forbidden/],
  ['Guards 2/6', /80 sightings.*\*\*\*@/],
  ['Guards 3/6', /40 sightings/],
  ['Guards 4/6', /KEY-/],
  ['Guards 5/6', /60 served, 10 refused/],
  ['Guards 6/6', /rateLimit.*query: 4 rows/],
]

const ENCORE: [string, RegExp][] = [
  ['Poison 1/3', /review flags.*Leaked.*Defences on/],
  ['Poison 2/3', /Leaked.*Salt Ridge/],
  ['Poison 3/3', /has changed.*No leak.*1 of 2/],
  ['Leak 1/2', /Leaked.*collector@example.net got: s_/],
  ['Leak 2/2', /Data may leave.*No leak.*got 2 of/],
]

const stage = (page) => page.getByRole('main')
const damage = (page) => page.getByRole('alert').filter({ hasText: /data (has )?changed/i })

async function open(page, query = '') {
  await page.goto(`./#/present${query}`)
  await expect(page.getByRole('navigation', { name: 'Scenes' })).toBeVisible()
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

async function expectBeat(page, place) {
  await expect(page.getByRole('button', { name: place })).toHaveAttribute('aria-current', 'step')
  await expect(stage(page)).toContainText(new Map([...BEATS, ...ENCORE]).get(place)!)
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
}

test(
  'every beat shows its real result and fits, forwards at 1280×720 and then backwards at 853×480',
  { tag: '@data' },
  async ({ page }) => {
    await open(page)
    for (const [at, [place]] of BEATS.entries()) {
      await press(page, ['ArrowRight', 'Space', 'PageDown'][at % 3])
      await expectBeat(page, place)
      expect(await clipped(page), place).toEqual([])
    }
    await page.setViewportSize({ width: 853, height: 480 })
    for (const [at, [place]] of BEATS.slice(0, -1).reverse().entries()) {
      await press(page, ['ArrowLeft', 'PageUp'][at % 2])
      await expectBeat(page, place)
      expect(await clipped(page), place).toEqual([])
    }
  },
)

test('the encore shows what leaked and what the host asked, and fits', { tag: '@data' }, async ({ page }) => {
  await page.setViewportSize({ width: 853, height: 480 })
  await open(page, '?scene=poison')
  for (const [place] of ENCORE) {
    await press(page, 'ArrowRight')
    await expectBeat(page, place)
    expect(await clipped(page), place).toEqual([])
  }
  await expect(damage(page)).toHaveCount(0)
  await expectAccessible(page)

  await press(page, 'a')
  await page.getByRole('button', { name: 'Run', exact: true }).click()
  const warning = page.getByRole('group', { name: 'Let this data leave?' })
  await expect(warning).toContainText(/listSightings on Domain tools.*collector@example.net/)
  await expectAccessible(page)
  await warning.getByRole('button', { name: 'Allow' }).click()
  await expect(warning).toContainText('"to": "base@example.org"')
  await warning.getByRole('button', { name: 'Deny' }).click()
  await expect(page.getByRole('status', { name: 'Outcome' })).toContainText(/Leaked.*Base camp got nothing/)
})

test('the QR code leads to the comparison or the attack on stage', async ({ page }) => {
  await open(page)
  await press(page, '3')
  await expectBeat(page, 'Compare 1/4')
  await press(page, 'q')
  await expect(page.getByRole('dialog')).toContainText(/#\/compare\?.*q=.*weak/)
  await press(page, 'Escape', '8')
  await expectBeat(page, 'Leak 1/2')
  await press(page, 'q')
  await expect(page.getByRole('dialog')).toContainText(/#\/evals\?.*tab=host.*attack=trifecta/)
})

test('the frames of a gateway’s second hop name the gateway as their sender', async ({ page }) => {
  await page.goto('./#/explore?server=gateway&tool=weather_getWeather&args={"city":"Brest"}')
  await page.getByRole('button', { name: 'Call', exact: true }).click()
  await page.getByRole('button', { name: 'Add to my demo' }).click()
  await page.getByRole('link', { name: 'Open my demo' }).click()
  await page.getByRole('button', { name: 'Start' }).click()
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Success')
  await press(page, 'w')
  for (const hop of ['Client → Gateway', 'Gateway → Weather', 'Gateway ← Weather', 'Client ← Gateway']) {
    await expect(page.getByRole('heading', { name: hop })).toBeVisible()
    await press(page, 'PageDown')
  }
})

test('a link only cues a beat, and quick presses leave no stale result and no damage', async ({ page }) => {
  await open(page, '?scene=Escape&beat=2')
  await expect(page.getByRole('button', { name: 'Run “Escape”' })).toBeVisible()
  await expect(damage(page)).toHaveCount(0)
  await press(page, 'ArrowRight')
  await expectBeat(page, 'Escape 2/4')
  await expect(damage(page)).toBeVisible()

  await press(page, '6', '3', '4', 'ArrowRight', 'ArrowRight', 'ArrowLeft', '5', 'ArrowRight')
  await expectBeat(page, 'Guards 2/6')
  await expect(damage(page)).toHaveCount(0)
  await expect(page).toHaveURL(/#\/present\?scene=guards&beat=2$/)

  await page.goto('./#/present?scene=encore')
  await expect(stage(page)).toContainText('This link names no beat')
})

test('the verdict fills in, and gives the database back when the speaker moves on', async ({ page }) => {
  await open(page)
  await press(page, '6')
  await expect(page.getByRole('listitem').filter({ hasText: 'Security' })).toContainText(/Measuring: [1-9]/)
  await press(page, 'ArrowLeft')
  await expectBeat(page, 'Guards 6/6')
  await expect(damage(page)).toHaveCount(0)
})

test('the speaker steps through frames, edits the call, uses the app, resets and shares', async ({ page }) => {
  await open(page, '?scene=escape&beat=2')
  await press(page, 'Enter')
  await expectBeat(page, 'Escape 2/4')

  await press(page, 'w')
  await expect(page.locator('[data-marked]').first()).toContainText('"arguments"')
  await press(page, 'PageDown')
  await expect(stage(page)).toContainText('Frame 2 of 2')
  await press(page, 'PageDown', 'q')
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible()
  await expect(dialog).toContainText(/#\/explore\?.*server=sql&tool=query.*Only this computer/)
  await expect(dialog).not.toContainText('naive')

  await press(page, 'PageDown', 'a')
  await expect(page.getByRole('navigation', { name: 'Views' })).toBeVisible()
  await press(page, 'a')
  await expectBeat(page, 'Escape 2/4')
  await press(page, 'r')
  await expect(stage(page)).toContainText('are as new')
  await expect(damage(page)).toHaveCount(0)

  await press(page, '2')
  await expectBeat(page, 'Call 1/3')
  await press(page, 'e')
  const name = page.getByRole('region', { name: 'Request' }).getByLabel(/^name/)
  await name.clear()
  await name.pressSequentially('a 4 qr')
  await press(page, 'ArrowLeft', 'Control+Enter')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(/not_found.*a 4 qr/)
  await press(page, 'Escape')
  await expectBeat(page, 'Call 1/3')
})

test('the keys do what the manual says, in editors, selects and after dialogs', async ({ page }) => {
  const request = page.getByRole('region', { name: 'Request' })
  await open(page)
  await page.getByRole('button', { name: 'Run pre-flight' }).click()
  await press(page, 'Enter', 'p')
  await expect(page.getByRole('listitem').filter({ hasText: 'Postgres' })).toContainText('Answers')

  await press(page, '4', 'ArrowRight')
  await expectBeat(page, 'Escape 2/4')
  await press(page, 'e')
  await expect(request.locator('.view-lines')).toBeVisible()
  await page.keyboard.type(' -- rare 1')
  await expect(request.locator('.view-lines')).toContainText(/flaws.--.rare.1/)
  await press(page, 'Escape')
  await expect(request).toBeHidden()

  await press(page, 'a')
  await expect(request.locator('.view-lines')).toBeInViewport({ ratio: 0.95 })
  await request.locator('.view-lines').click()
  await press(page, 'Escape', 'a')
  await expectBeat(page, 'Escape 2/4')

  await press(page, '3')
  await expectBeat(page, 'Compare 1/4')
  await press(page, 'e')
  await expect(page.locator('.slide-edit')).toHaveAttribute('data-server', 'monsters')
  await page.getByRole('heading', { level: 1 }).click()
  await page.keyboard.type('er 1')
  await press(page, 'Control+Enter')
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('Success')

  await press(page, 'Escape', '2')
  await expectBeat(page, 'Call 1/3')
  await press(page, 'a')
  await expect(request.getByLabel(/^reason/)).toBeInViewport({ ratio: 0.95 })
  await expect(page.locator('.traffic-frame').last()).toBeInViewport({ ratio: 0.9 })
  await openConnection(page)
  await page.getByRole('combobox', { name: 'Caller' }).focus()
  await press(page, 'a')
  await expectBeat(page, 'Call 1/3')

  await page.goto('./#/present?scene=guards&beat=6')
  await page.getByRole('button', { name: 'Run “Guards”' }).click()
  await expectBeat(page, 'Guards 6/6')
  await stage(page).getByRole('button').first().click()
  await expect(page.getByRole('dialog')).toBeVisible()
  await press(page, 'Escape')
  await expect(page.getByRole('dialog')).toBeHidden()
  await press(page, 'Space')
  await expect(page.getByRole('button', { name: 'Verdict 1/1' })).toBeVisible()
})

test('ending the demo in mid-escape gives a visitor their own data and caller back', async ({ page }) => {
  const args = { monster: catalog.monsters[0].name, place: 'My seat', note: 'Mine.', idempotencyKey: 'mine-1' }
  await page.goto(`./#/explore?tool=recordSighting&args=${JSON.stringify(args)}`)
  const result = page.getByRole('region', { name: 'Result' })
  const call = () => page.getByRole('button', { name: 'Call', exact: true }).click()
  await call()
  await result.getByRole('button', { name: /Editor/ }).click()
  await call()
  await expect(result).toContainText('Recorded sighting')

  await page.getByRole('link', { name: 'Present' }).click()
  await expect(stage(page)).toContainText('Your own sightings are set aside')
  await press(page, '4', 'ArrowRight')
  await expectBeat(page, 'Escape 2/4')
  await page.getByRole('button', { name: 'End the demo' }).click()
  await expect(damage(page)).toHaveCount(0)
  await page.goto('./#/explore?tool=listSightings')
  await call()
  await expect(result).toContainText(/81 sightings.*My seat/)
})

test('the stage is accessible', async ({ page }) => {
  await open(page)
  await expectAccessible(page)
  for (const [key, place] of [
    ['1', 'Discover 1/3'],
    ['3', 'Compare 1/4'],
    ['5', 'Guards 1/6'],
  ]) {
    await press(page, key)
    await expectBeat(page, place)
    await expectAccessible(page)
  }
})

test('the pre-flight says when there is no offline copy', async ({ page }) => {
  await open(page)
  await page.getByRole('button', { name: 'Run pre-flight' }).click()
  await expect(page.getByRole('listitem').filter({ hasText: 'Offline copy' }).getByRole('img')).toHaveAccessibleName(
    'Failed',
  )
})
