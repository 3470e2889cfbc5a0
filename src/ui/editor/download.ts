let allow: () => void

/** Settles once Monaco no longer competes with anything that matters more. */
export const editorDownloadAllowed = new Promise<void>((resolve) => (allow = resolve))

export function allowEditorDownload(): void {
  allow()
}
