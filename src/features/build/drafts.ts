import { z } from 'zod'
import { create } from 'zustand'
import { createStorage } from '../storage/storage.ts'

/** The key of the draft that belongs to no lesson. */
export const PLAYGROUND = 'playground'
export const VERSIONS_KEPT = 30
const TABS_KEPT = 20

const Version = z.object({ code: z.string(), at: z.number(), why: z.enum(['replaced', 'other-tab']) })
const Draft = z.object({
  code: z.string(),
  /** Earlier texts that were replaced, newest first. */
  earlier: z.array(Version),
  /** A version vector: for each tab, the number of its last edit that this text is based on. */
  follows: z.array(z.tuple([z.number(), z.number()])),
})
export type Version = z.infer<typeof Version>
export type Draft = z.infer<typeof Draft>

const storage = createStorage('draft', 1, Draft)
const THIS_TAB = Math.random()
let edits = 0

/** By key: `PLAYGROUND`, or a lesson's id. A draft exists once it has been edited. */
export const useDrafts = create<Record<string, Draft | undefined>>(() => ({}))
/** Why a draft is not saved, if it is not. */
export const useDraftSaveError = storage.useSaveError
export const isDraftUnsaved = storage.isUnsaved

const draftAt = (key: string) => useDrafts.getState()[key]
const version = (code: string, why: Version['why']): Version => ({ code, why, at: Date.now() })

/** Whether `draft` already takes account of the last edit of `other`. */
function follows(draft: Draft | undefined, other: Draft) {
  const [tab, edit = 0] = other.follows[0] ?? []
  return draft?.code === other.code || draft?.follows.some(([each, seen]) => each === tab && seen >= edit)
}

function commit(key: string, code: string, replaced: Version[]) {
  const [known, stored] = [draftAt(key), storage.read(key)]
  const unseen = stored && !follows(known, stored) ? [version(stored.code, 'other-tab')] : []
  const all = [...replaced, ...unseen, ...(known?.earlier ?? []), ...(stored?.earlier ?? [])].sort(
    (a, b) => b.at - a.at,
  )
  const lineage = [...(known?.follows ?? []), ...(stored?.follows ?? [])].sort((a, b) => b[1] - a[1])
  const draft: Draft = {
    code,
    earlier: unique(all, (each) => each.code)
      .filter((each) => each.code.trim())
      .slice(0, VERSIONS_KEPT),
    // Each edit gets a higher number than all that it is based on, so the newest come first.
    follows: unique<[number, number]>(
      [[THIS_TAB, (edits = Math.max(edits, lineage[0]?.[1] ?? 0) + 1)], ...lineage],
      ([tab]) => tab,
    ).slice(0, TABS_KEPT),
  }
  useDrafts.setState({ [key]: draft })
  return storage.write(key, draft)
}

const unique = <T>(items: T[], keyOf: (item: T) => unknown) =>
  items.filter((item, index) => items.findIndex((other) => keyOf(other) === keyOf(item)) === index)

/** Saves typed text, without keeping an earlier version. */
export const saveDraft = (key: string, code: string) => commit(key, code, [])

/**
 * For a template, a solution or an import. The text that was there stays among the earlier versions.
 * Returns whether it was stored.
 */
export function replaceDraft(key: string, code: string, before = draftAt(key)?.code) {
  return commit(key, code, before === undefined || before === code ? [] : [version(before, 'replaced')])
}

/** Each draft's text by its key, for an export. `replaceDraft` takes one back in. */
export const allDrafts = (): Record<string, string> =>
  Object.fromEntries(Object.entries(useDrafts.getState()).flatMap(([key, draft]) => (draft ? [[key, draft.code]] : [])))

function takeFromOtherTab(key: string) {
  const [known, stored] = [draftAt(key), storage.read(key)]
  // A late event may bring nothing newer than what this tab has.
  if (!stored || (known && follows(known, stored) && !follows(stored, known))) return
  if (!known || follows(stored, known)) return useDrafts.setState({ [key]: stored })
  // Both tabs wrote without seeing the other. This tab keeps its text, and the other's goes among the versions.
  commit(key, known.code, [])
}

function askBeforeLosingDraft(event: BeforeUnloadEvent) {
  if (Object.keys(useDrafts.getState()).some(isDraftUnsaved)) event.preventDefault()
}

/** Reads the saved drafts, follows what other tabs save, and guards the drafts that could not be saved. */
export function loadDrafts() {
  useDrafts.setState(Object.fromEntries(storage.keys().map((key) => [key, storage.read(key)])), true)
  globalThis.addEventListener?.('beforeunload', askBeforeLosingDraft)
  storage.watch(takeFromOtherTab)
}
