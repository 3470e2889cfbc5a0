import { editor } from 'monaco-editor/editor'

/** Keeps an editor in the page's colours and font, which Monaco takes as plain values. Returns a function that stops. */
export function followPageTheme(view: editor.ICodeEditor, host: HTMLElement): () => void {
  function update() {
    const { fontFamily, fontSize } = getComputedStyle(host)
    const size = parseFloat(fontSize)
    const padding = { top: size / 2, bottom: size / 2 }
    view.updateOptions({ fontFamily, fontSize: size, lineHeight: size * 1.5, lineDecorationsWidth: size, padding })
    applyTheme()
  }
  const scheme = matchMedia('(prefers-color-scheme: dark)')
  const attributes = new MutationObserver(update)
  const resizes = view.onDidLayoutChange(update)
  scheme.addEventListener('change', update)
  attributes.observe(document.documentElement, { attributes: true })
  update()

  return () => {
    scheme.removeEventListener('change', update)
    attributes.disconnect()
    resizes.dispose()
  }
}

let appliedSurface = ''

function applyTheme() {
  const surface = colour('--surface')
  if (surface === appliedSurface) return
  appliedSurface = surface

  const tokens = {
    '': '--text',
    comment: '--muted',
    keyword: '--code-key',
    'string.key': '--code-key',
    string: '--code-string',
    number: '--code-literal',
    predefined: '--code-literal',
  }
  const parts = {
    'editor.background': '--surface',
    'editor.foreground': '--text',
    'editorLineNumber.foreground': '--muted',
    'editorLineNumber.activeForeground': '--text',
    'editorWidget.background': '--surface',
    'editorWidget.border': '--line-strong',
    'editorError.foreground': '--danger',
    'editorWarning.foreground': '--warn',
  }
  editor.defineTheme('page', {
    base: surface < '#800000' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(tokens).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: Object.fromEntries(Object.entries(parts).map(([part, name]) => [part, colour(name)])),
  })
  editor.setTheme('page')
}

/** A design token is a `light-dark()` pair, which only an element can resolve. */
function colour(token: string): string {
  const probe = document.body.appendChild(document.createElement('span'))
  probe.style.color = `var(${token})`
  const channels = getComputedStyle(probe).color.match(/\d+/g)?.slice(0, 3) ?? []
  probe.remove()
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`
}
