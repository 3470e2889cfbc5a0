import { z } from 'zod'
import { create } from 'zustand'
import { parseJson } from '../../host/json.ts'

const Entry = z.object({ version: z.number(), value: z.unknown() })

const SAVE_ERRORS = {
  full: "This browser's storage is full.",
  blocked: 'This browser blocks storage for this site.',
  newer: 'A newer version of the playground saved this, and it is left as it is. Reload the page to get that version.',
}

/** Why the last write of an entry failed, for each entry where it did. */
export const useUnsaved = create<Record<string, string | undefined>>(() => ({}))

/**
 * Versioned values in localStorage, one entry for each key, so that tabs never overwrite each other's other keys.
 * Nothing here throws, and nothing that can't be read is destroyed.
 */
export function createStorage<Value>(name: string, version: number, schema: z.ZodType<Value>) {
  const prefix = `mcp-playground:${name}:`

  function inspect(text: string | null): { value?: Value; newer?: boolean } {
    const entry = Entry.safeParse(parseJson(text ?? '')).data
    if (entry?.version === version) return { value: schema.safeParse(entry.value).data }
    return { newer: entry && entry.version > version }
  }

  function put(key: string, value: Value) {
    try {
      const old = localStorage.getItem(prefix + key)
      const found = inspect(old)
      if (found.newer) return SAVE_ERRORS.newer
      if (old && found.value === undefined)
        localStorage.setItem(`mcp-playground:unreadable:${name}:${key}:${Date.now()}`, old)
      localStorage.setItem(prefix + key, JSON.stringify({ version, value }))
    } catch (error) {
      return (error as Error).name === 'QuotaExceededError' ? SAVE_ERRORS.full : SAVE_ERRORS.blocked
    }
  }

  return {
    keys: () =>
      (attempt(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
    read: (key: string) => attempt(() => inspect(localStorage.getItem(prefix + key)).value),
    /** Returns whether it worked. `useSaveError` gives the reason if not. */
    write(key: string, value: Value) {
      const saveError = put(key, value)
      if (useUnsaved.getState()[prefix + key] !== saveError) useUnsaved.setState({ [prefix + key]: saveError })
      return !saveError
    },
    isUnsaved: (key: string) => Boolean(useUnsaved.getState()[prefix + key]),
    useSaveError: (key: string) => useUnsaved((unsaved) => unsaved[prefix + key]),
    /** Calls the listener with each key that another tab writes. */
    watch(listener: (key: string) => void) {
      globalThis.addEventListener?.('storage', ({ key }) => {
        if (key?.startsWith(prefix)) listener(key.slice(prefix.length))
      })
    },
  }
}

/** Where storage is blocked, even accessing `localStorage` throws. */
function attempt<T>(read: () => T) {
  try {
    return read()
  } catch {
    return undefined
  }
}
