import { create } from 'zustand'
import type { CopyFailure } from './copy.ts'
import { cacheName, fetchManifest } from './manifest.ts'
import { wire } from '../engines.ts'
import { usePostgres } from '../database/store.ts'
import { useUnsaved } from '../storage/storage.ts'

const AFTER_A_RESULT_MS = 300
const WHEN_IDLE_MS = 5_000
const RETRY_MS = 30_000
const CHECK_MS = 300_000

export type OfflineCopy =
  | { is: 'waiting' }
  | { is: 'copying'; saved: number; total: number }
  | { is: 'complete' }
  | { is: 'failed'; advice: string }
  | { is: 'unavailable'; advice: string }

const ADVICE: Record<CopyFailure, string> = {
  network: 'The site can’t be reached.',
  'wrong-content': 'The host sent something else, such as a sign-in page.',
  storage: 'Storage is full.',
  refused: 'This browser refuses to keep one.',
}

// `keepOfflineCopy` reads these from the page.
let site: URL
let build: string | undefined
let unavailableReason: string | undefined

function whyUnavailable() {
  if (!build) return 'The dev server makes none.'
  if (!isSecureContext) return 'It needs https.'
  return 'serviceWorker' in navigator && 'locks' in navigator ? undefined : ADVICE.refused
}

/** `newVersion` means that a reload would open another build than this tab's. */
export const useOffline = create<{ copy: OfflineCopy; newVersion: boolean }>(() => ({
  copy: { is: 'waiting' },
  newVersion: false,
}))

let running: Promise<OfflineCopy> | undefined
let timer: ReturnType<typeof setTimeout> | undefined

/** Checks the copy and fetches what it lacks, at once. Resolves with how that ended. */
export function fetchOfflineCopy(): Promise<OfflineCopy> {
  if (useOffline.getState().copy.is === 'failed') useOffline.setState({ copy: { is: 'waiting' } })
  return refresh()
}

function refresh() {
  clearTimeout(timer)
  return (running ??= checkAndCopy().then((copy) => {
    running = undefined
    useOffline.setState({ copy })
    // Add jitter, so that a room full of people who lost the network together don't all retry at once.
    refreshIn((copy.is === 'failed' ? RETRY_MS : CHECK_MS) * (1 + Math.random()))
    return copy
  }))
}

function refreshIn(ms: number) {
  clearTimeout(timer)
  timer = setTimeout(refresh, ms)
}

async function checkAndCopy(): Promise<OfflineCopy> {
  const latest = build ? await fetchManifest(site) : undefined
  const { stored, failure = 'network' } = unavailableReason
    ? {}
    : await import('./copy.ts')
        .then(({ keepCopy }) =>
          keepCopy(site, latest, (saved, total) => useOffline.setState({ copy: { is: 'copying', saved, total } })),
        )
        .catch(() => ({ stored: undefined, failure: undefined }))
  if (latest) useOffline.setState({ newVersion: latest.build !== build && stored !== build })
  if (unavailableReason) return { is: 'unavailable', advice: unavailableReason }
  return stored ? { is: 'complete' } : { is: 'failed', advice: ADVICE[failure] }
}

/** Starts the copy once it can't delay the first result, and keeps it up to date from then on. */
export function keepOfflineCopy() {
  site = new URL('.', location.href)
  build = document.querySelector<HTMLMetaElement>('meta[name=build]')?.content
  unavailableReason = whyUnavailable()
  if (unavailableReason) useOffline.setState({ copy: { is: 'unavailable', advice: unavailableReason } })
  if (!build) return
  // Held for as long as the tab lives, so that no other tab drops the files of this build.
  if (!unavailableReason)
    navigator.locks.request(cacheName(site, build), { mode: 'shared' }, () => new Promise(() => {})).catch(() => {})

  let answered = false
  const unsubscribe = [
    usePostgres.subscribe(plan),
    wire.subscribe((exchange) => {
      if (answered || exchange?.method !== 'tools/call' || !exchange.response) return
      answered = true
      plan()
    }),
  ]
  let planned: ReturnType<typeof setTimeout> | undefined
  function plan() {
    clearTimeout(planned)
    if (usePostgres.getState().status.is !== 'ready') return
    planned = setTimeout(start, answered ? AFTER_A_RESULT_MS : WHEN_IDLE_MS)
  }
  function start() {
    for (const stop of unsubscribe) stop()
    addEventListener('online', () => refreshIn(Math.random() * WHEN_IDLE_MS))
    document.addEventListener('visibilitychange', () => document.hidden || void refresh())
    void refresh()
  }
  plan()
}

/** Whether another build has been deployed, in which case this build's files are no longer on the site. */
export async function isReplaced() {
  const latest = build ? await fetchManifest(site) : undefined
  return latest !== undefined && latest.build !== build
}

export function reloadPage() {
  const unsaved = Object.values(useUnsaved.getState()).some(Boolean)
  if (!unsaved || confirm('Some of your work could not be saved, and a reload loses it. Reload anyway?'))
    location.reload()
}
