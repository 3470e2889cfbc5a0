import { whenIdle } from '../when-idle.ts'
import type { Assist, Language } from './language.ts'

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

/** The languages that have been set up, by id. */
const assists = new Map<string, Assist>()

export async function loadMonaco(id: string) {
  const { MonacoEditor } = await import('./MonacoEditor.tsx')
  // Load the language second: it starts Monaco's services, and features that register after that are ignored.
  const language: Language = await import(`./languages/${id}.ts`)
  const assist = assists.get(id) ?? language.setUp()
  assists.set(id, assist)
  // Monaco has loaded, so later editors need not wait.
  allow()
  return { MonacoEditor, assist }
}
