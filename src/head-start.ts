// The page's first entry point. As a script of its own, it starts Postgres while the browser still reads main.tsx.
import { assets } from 'virtual:data'
import { DATABASE_CONFIG } from './dataset/database-config.ts'
import { startBrowserPostgres } from './db/browser.ts'

const QUICK_MS = 100

/** An embed downloads nothing of Postgres until it is used. */
export const embedded = new URLSearchParams(location.search).has('embed')

/** On a slow link, the first screen has the network to itself until this is called. */
export let allowPostgresDownload: () => void

const allowed = new Promise<void>((resolve) => {
  allowPostgresDownload = resolve
  if (embedded) return
  const app = document.querySelector<HTMLScriptElement>('script[src]:not([async])')?.src
  new PerformanceObserver((arrived) => {
    if (arrived.getEntries().some(({ name, duration }) => name === app && duration < QUICK_MS)) resolve()
  }).observe({ type: 'resource', buffered: true })
})

export const db = startBrowserPostgres(assets, DATABASE_CONFIG, allowed, { bootAhead: !embedded })
