import { button, expectAccessible, openConnection, switchTo, traffic } from './explore-page.ts'
import { expect, holdPostgres, test } from './fixtures.ts'

const story = (page) => page.getByRole('region', { name: 'Sign-in' })

test('a visitor steps through a sign-in by keyboard, and sees what goes wrong', async ({ page }) => {
  async function stepTo(...texts) {
    for (const text of texts) {
      await expect(button(page, 'Next step')).toBeEnabled()
      await page.keyboard.press('Enter')
      await expect(story(page)).toContainText(text)
    }
  }
  await page.goto('./#/explore')
  await openConnection(page)
  await page.getByRole('link', { name: 'Sign in with OAuth' }).click()
  await expect(story(page)).toContainText('made for teaching')
  await button(page, 'Next step').focus()
  await stepTo('resource_metadata=', 'authorization_servers')
  await expect(traffic(page)).not.toContainText('OAuth: register')
  await stepTo('token_endpoint', 'client_id', 'S256', 'Let MCP Playground act for you?')
  await expectAccessible(page)
  await page.keyboard.press('Tab')
  await page.keyboard.type('otto')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await stepTo(/tenant\s*south/)
  await expectAccessible(page)
  await button(page, 'Run the rest').click()
  await expect(story(page)).toContainText('Now see what can go wrong')
  await expect(story(page)).toContainText('Scoped to the tenant "south"')
  await expect(traffic(page)).toContainText('OAuth: refresh')

  await switchTo(page, 'Token passthrough')
  await page.getByRole('switch', { name: 'checks the audience' }).uncheck()
  await expect(page).toHaveURL(/oauth\?case=passthrough&audience=ignored$/)
  await button(page, 'Run the rest').click()
  await button(page, 'Deny').click()
  await expect(story(page)).toContainText('Access was denied')
  await button(page, 'Start over').click()
  await button(page, 'Run the rest').click()
  await button(page, 'Allow').click()
  await expect(story(page)).toContainText('served 2 calls, and the gateway’s audit log holds 1')
})

test('without Web Crypto, as on plain HTTP, the view says what to do', async ({ page }) => {
  await holdPostgres(page)
  await page.addInitScript(() => Reflect.deleteProperty(Crypto.prototype, 'subtle'))
  await page.goto('./#/oauth?case=Expired')
  await expect(page.getByRole('radio', { name: 'Expired token' })).toBeChecked()
  await expect(story(page).getByRole('alert')).toContainText('over HTTPS, or on localhost')
})
