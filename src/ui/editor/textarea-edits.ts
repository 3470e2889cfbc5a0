const INDENT = '  '

export function insert(area: HTMLTextAreaElement, text: string) {
  area.focus()
  // Deprecated, but the only way to change a textarea and keep its undo history.
  document.execCommand('insertText', false, text)
}

export function undo(area: HTMLTextAreaElement) {
  area.focus()
  document.execCommand('undo')
}

/** Starts a line as deep as this one, or a step deeper after an opening bracket. */
export function breakLine(area: HTMLTextAreaElement) {
  const before = area.value.slice(lineStart(area), area.selectionStart)
  const depth = before.slice(0, before.length - before.trimStart().length)
  insert(area, `\n${depth}${/[{[(]$/.test(before.trimEnd()) ? INDENT : ''}`)
}

/** Moves the lines that the selection touches one step in or out. */
export function shiftLines(area: HTMLTextAreaElement, way: 'in' | 'out') {
  const { selectionStart, selectionEnd, value } = area
  const start = lineStart(area)
  const lineEnd = value.indexOf('\n', Math.max(selectionStart, selectionEnd - 1))
  const lines = value.slice(start, lineEnd < 0 ? undefined : lineEnd)
  const shifted = way === 'in' ? lines.replace(/^/gm, INDENT) : lines.replace(/^(?: {1,2}|\t)/gm, '')
  if (shifted === lines) return
  area.setSelectionRange(start, start + lines.length)
  insert(area, shifted)
  const end = Math.max(start, selectionEnd + shifted.length - lines.length)
  area.setSelectionRange(selectionStart === selectionEnd ? end : start, end)
}

export function goToLine(area: HTMLTextAreaElement, line: number) {
  const lines = area.value.split('\n')
  const above = lines.slice(0, Math.min(line, lines.length) - 1)
  const caret = above.reduce((sum, text) => sum + text.length + 1, 0)
  area.setSelectionRange(caret, caret)
  area.focus()
  const lineHeight = parseFloat(getComputedStyle(area).lineHeight)
  area.scrollTo(0, above.length * lineHeight - area.clientHeight / 2)
}

function lineStart({ value, selectionStart }: HTMLTextAreaElement) {
  return value.slice(0, selectionStart).lastIndexOf('\n') + 1
}
