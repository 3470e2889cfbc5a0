import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { launch } from 'puppeteer-core'
import type { Driver } from './driver.ts'

function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const usual = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((folder) => join(folder, name)))
  const path =
    process.env.FIREFOX_PATH || [...usual, '/Applications/Firefox.app/Contents/MacOS/firefox'].find(existsSync)
  if (!path) throw new Error('Firefox was not found. Install it, or set FIREFOX_PATH.')
  return path
}

/** Puppeteer drives an ordinary Firefox over WebDriver BiDi, where Playwright needs a patched one. */
const start = () =>
  launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    // Without this, Firefox ignores the settings server below.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    // The profile is fresh. These turn off what Puppeteer leaves of Firefox's own use of the network.
    extraPrefsFirefox: {
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'app.normandy.enabled': false,
      'browser.region.network.url': '',
      'browser.region.update.enabled': false,
      'browser.topsites.contile.enabled': false,
      'datareporting.usage.uploadEnabled': false,
      'dom.push.connection.enabled': false,
      'extensions.blocklist.enabled': false,
      'extensions.systemAddon.update.enabled': false,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'network.dns.disablePrefetch': true,
      'network.trr.mode': 5,
      'telemetry.fog.test.localhost_port': -1,
      // A mouse, whatever the machine has: a touch screen would keep the plain editor.
      'ui.primaryPointerCapabilities': 6,
    },
  })

export async function launchFirefox(): Promise<Driver> {
  const browser = await start()
  console.log(await browser.version())
  const page = await browser.newPage()
  const errors: unknown[] = []
  page.on('pageerror', (error) => errors.push(error))
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(`(function () { ${script} })(...${JSON.stringify(args)})`),
    click: (xpath) => page.locator(`::-p-xpath(${xpath})`).click(),
    press: (key) => page.keyboard.press(key),
    async typeOver(text) {
      const modifier = process.platform === 'darwin' ? 'Meta' : 'Control'
      await page.keyboard.down(modifier)
      await page.keyboard.press('a')
      await page.keyboard.up(modifier)
      await page.keyboard.type(text)
    },
    screenshot: () => page.screenshot(),
    takeErrors: async () => errors.splice(0),
    close: () => browser.close(),
  }
}
