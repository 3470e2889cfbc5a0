import { editor, type IDisposable } from 'monaco-editor/editor'

const PAUSE_MS = 200

/** Marks a text's problems now, and again at each pause in the typing. */
export function validateOnChange(
  model: editor.ITextModel,
  check: (text: string) => Promise<editor.IMarkerData[]>,
): IDisposable {
  let timer = setTimeout(mark)

  async function mark() {
    const version = model.getVersionId()
    const markers = await check(model.getValue())
    if (!model.isDisposed() && model.getVersionId() === version) editor.setModelMarkers(model, 'language', markers)
  }

  const changes = model.onDidChangeContent(() => {
    clearTimeout(timer)
    timer = setTimeout(mark, PAUSE_MS)
  })
  return {
    dispose() {
      clearTimeout(timer)
      changes.dispose()
    },
  }
}
