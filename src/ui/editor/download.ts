import { whenIdle } from '../when-idle.ts'
import type { Language } from './language.ts'

let allow: () => void
const allowed = new Promise<void>((resolve) => (allow = resolve))

/** Says that Monaco would no longer compete with the start of Postgres. */
export function allowEditorDownload(): void {
  allow()
}

/** Calls back at the first idle moment once the download is allowed. Returns a function that cancels. */
export function whenEditorMayDownload(start: () => void): () => void {
  let waiting = true
  void allowed.then(() => whenIdle(() => waiting && start()))
  return () => {
    waiting = false
  }
}

export async function loadMonaco(id: string) {
  const { MonacoEditor } = await import('./MonacoEditor.tsx')
  // Only now, since a language starts Monaco's services, and features that register after that are ignored.
  const { assist }: Language = await import(`./languages/${id}.ts`)
  // It is here now, so later editors have nothing to wait for.
  allow()
  return { MonacoEditor, assist }
}
