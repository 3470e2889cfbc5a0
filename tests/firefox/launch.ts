import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { launch } from 'puppeteer-core'

function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const usual = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((folder) => join(folder, name)))
  const path =
    process.env.FIREFOX_PATH || [...usual, '/Applications/Firefox.app/Contents/MacOS/firefox'].find(existsSync)
  if (!path) throw new Error('Firefox was not found. Install it, or set FIREFOX_PATH.')
  return path
}

/** Puppeteer drives an ordinary Firefox over WebDriver BiDi, where Playwright needs a patched one. */
export const launchFirefox = () =>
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
