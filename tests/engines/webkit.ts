import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { vi } from 'vitest'
import { listen } from '../../src/cli/site.ts'
import type { Driver } from './driver.ts'

const KEYS = { Escape: '\uE00C', ArrowRight: '\uE014', Control: '\uE009' }
const WATCH_ERRORS = `window.uncaught = []
addEventListener('error', ({ message }) => uncaught.push(message))
addEventListener('unhandledrejection', ({ reason }) => uncaught.push(String(reason)))`

const tap = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))

async function startDriver() {
  const free = await listen(() => {})
  await free.close()
  const command = ['--auto-servernum', '--server-args=-screen 0 1400x1000x24', 'WebKitWebDriver']
  // In a process group of its own, so that the display, the driver and the browser end together.
  const child = spawn('xvfb-run', [...command, `--port=${new URL(free.url).port}`], { detached: true, stdio: 'ignore' })
  const stop = () => child.exitCode === null && child.pid && process.kill(-child.pid)
  try {
    await once(child, 'spawn')
    await vi.waitFor(() => fetch(`${free.url}status`), { timeout: 30_000, interval: 200 })
  } catch (cause) {
    stop()
    throw new Error('WebKitWebDriver did not start. Install webkit2gtk-driver and xvfb.', { cause })
  }
  return { url: free.url, stop }
}

/** WebKitGTK speaks only classic WebDriver, which Puppeteer and Playwright don't. */
export async function launchWebKit(): Promise<Driver> {
  const { url, stop } = await startDriver()
  async function send(path, body?: object, method = body ? 'POST' : 'GET') {
    const response = await fetch(`${url}session${path}`, { method, body: body && JSON.stringify(body) })
    const { value } = await response.json()
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`)
    return value
  }
  const { sessionId, capabilities } = await send('', { capabilities: {} }).catch((error) => {
    stop()
    throw error
  })
  console.log(`WebKitGTK ${capabilities.browserVersion}`)
  const command = (path, body?: object) => send(`/${sessionId}/${path}`, body)
  const evaluate = (script, ...args) => command('execute/sync', { script, args })
  const keys = (actions) => command('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] })
  await command('window/rect', { width: 1280, height: 800 })

  return {
    evaluate,
    // WebDriver can't run a script ahead of the page's own, so errors are seen only from the load event on.
    goto: (to) => command('url', { url: to }).then(() => evaluate(WATCH_ERRORS)),
    reload: () => command('refresh', {}).then(() => evaluate(WATCH_ERRORS)),
    async click(xpath) {
      const [id] = Object.values<string>(await command('element', { using: 'xpath', value: xpath }))
      await command(`element/${id}/click`, {})
    },
    press: (key) => keys(tap(KEYS[key])),
    async typeOver(text) {
      const [down, up] = tap(KEYS.Control)
      await keys([down, ...tap('a'), up, ...Array.from(text).flatMap(tap)])
    },
    screenshot: async () => Buffer.from(await command('screenshot'), 'base64'),
    takeErrors: () => evaluate('return uncaught.splice(0)'),
    close: () => send(`/${sessionId}`, undefined, 'DELETE').finally(stop),
  }
}
