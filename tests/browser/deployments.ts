import { cp, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import sirv from 'sirv'
import { prepareForOffline } from '../../src/plugins/offline.ts'
import { listen } from '../../src/cli/site.ts'
import { button, result } from './explore-page.ts'
import { test as base, expect } from './fixtures.ts'

export const DIST = process.env.DIST || 'dist'
export const NEXT_TITLE = /The next version/

export const footer = (page) => page.getByRole('contentinfo')
export const openView = (page, name) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click()
export const cacheNames = (page) => page.evaluate(() => caches.keys())
/** The page checks its copy whenever someone comes back to the tab. */
export const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')))

export async function firstResult(page, url) {
  await page.goto(`${url}#/explore`)
  await button(page, 'Call').click()
  await expect(result(page)).toContainText('Success')
}

export async function visitUntilCopied(page, url) {
  await firstResult(page, url)
  await expect(footer(page)).toContainText('Ready offline')
}

async function startHost() {
  const deployed = new Map<string, ReturnType<typeof sirv>>()
  const server = await listen((request, response) => {
    const [, name, ...rest] = request.url!.split('/')
    const asked = request.url!
    response.on('finish', () => response.statusCode === 200 && host.sent.push(asked))
    if (host.down) return request.socket.destroy()
    if (host.intercept?.(request, response)) return
    request.url = `/${rest.join('/')}`
    if (deployed.has(name)) deployed.get(name)!(request, response)
    else response.writeHead(404).end()
  })
  const host = {
    close: server.close,
    /** Under a name of its own, since the service worker knows 127.0.0.1 for a developer's machine. */
    url: server.url.replace('127.0.0.1', 'venue.localhost') + 'repo/',
    localUrl: `${server.url}repo/`,
    deploy: (folder, name = 'repo') => deployed.set(name, sirv(folder, { dev: true, etag: true })),
    /** Each path whose body was sent. */
    sent: [] as string[],
    down: false,
    /** Answers a request itself, if it returns something. */
    intercept: undefined as undefined | ((request, response) => unknown),
  }
  host.deploy(DIST)
  return host
}

/** As after a change to a module that all others import: each script and style sheet has a new name. */
async function rewriteBuild(folder) {
  await cp(DIST, folder, { recursive: true })
  const assets = join(folder, 'assets')
  const names = new Set((await readdir(assets)).filter((name) => /\.(js|css)$/.test(name)))
  for (const path of [join(folder, 'index.html'), ...[...names].map((name) => join(assets, name))]) {
    const text = (await readFile(path, 'utf8'))
      .replace(/(?<=[/"'`])[\w.-]+\.(js|css)\b/g, (name) => (names.has(name) ? `next-${name}` : name))
      .replace(/(?<=<title>|· )MCP Playground/, NEXT_TITLE.source)
    await writeFile(path, text)
  }
  for (const name of names) await rename(join(assets, name), join(assets, `next-${name}`))
  await prepareForOffline(folder)
}

export const test = base.extend<{ host: Awaited<ReturnType<typeof startHost>> }, { nextBuild: string }>({
  serviceWorkers: 'allow',
  async host({ allow }, use) {
    const host = await startHost()
    allow.origin(host.url)
    allow.origin(host.localUrl)
    await use(host)
    await host.close()
  },
  nextBuild: [
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), 'next-build-'))
      await rewriteBuild(folder)
      await use(folder)
      await rm(folder, { recursive: true })
    },
    { scope: 'worker' },
  ],
})
