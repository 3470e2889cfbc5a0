import './monaco-features.ts'
import { editor, KeyCode, MarkerSeverity, Selection } from 'monaco-editor/editor'
import { useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from 'react'
import { followPageTheme } from './appearance.ts'
import type { Assist } from './language.ts'
import type { EditorProps, Handover, Problem } from './props.ts'

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  // Suggestions open by themselves, so Enter would rewrite a word that was already whole. Tab accepts one.
  acceptSuggestionOnEnter: 'off',
  automaticLayout: true,
  contextmenu: false,
  // A real textarea is what every browser and screen reader understands.
  editContext: false,
  fixedOverflowWidgets: true,
  folding: false,
  guides: { indentation: false },
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
  renderLineHighlight: 'none',
  scrollbar: { alwaysConsumeMouseWheel: false, useShadows: false, verticalScrollbarSize: 8 },
  scrollBeyondLastLine: false,
  tabSize: 2,
  wordBasedSuggestions: 'off',
  wordWrap: 'on',
}

const FILE_OPTIONS: editor.IEditorOptions = {
  // In prose, such as a tool's description, suggestions would only be in the way.
  quickSuggestions: { other: 'on', strings: 'off', comments: 'off' },
  overviewRulerBorder: false,
  overviewRulerLanes: 1,
  wrappingIndent: 'indent',
}

export function MonacoEditor(props: EditorProps & { assist: Assist; handover: Handover }) {
  const { value, label, schema, tables, assist, draft, problems, reveal, ref } = props
  const host = useRef<HTMLDivElement>(null)
  const view = useRef<editor.IStandaloneCodeEditor>(null)
  const changingFromOutside = useRef(false)
  const shownDraft = useRef(draft)
  // The textarea has already handled the `reveal` that is set on mount.
  const revealed = useRef(reveal)

  const report = useEffectEvent((text: string) => changingFromOutside.current || props.onChange(text))
  const create = useEffectEvent((element: HTMLElement) => createEditor(element, props))

  useLayoutEffect(() => {
    if (!host.current) return undefined
    const created = create(host.current)
    created.onDidChangeModelContent(() => report(created.getValue()))
    view.current = created
    return () => created.dispose()
  }, [])

  useLayoutEffect(() => {
    if (!view.current) return
    const text = value.replace(/\r\n?/g, '\n')
    changingFromOutside.current = true
    if (draft !== shownDraft.current) {
      // Unlike an edit, this empties the undo history. On Windows, it may also choose CRLF.
      view.current.setValue(text)
      view.current.getModel()?.setEOL(editor.EndOfLineSequence.LF)
    } else if (view.current.getValue() !== text) type(view.current, text, 'over-all')
    changingFromOutside.current = false
    shownDraft.current = draft
  }, [value, draft])

  useEffect(() => {
    const model = view.current?.getModel()
    if (model) editor.setModelMarkers(model, 'outside', problems?.map((problem) => toMarker(model, problem)) ?? [])
  }, [problems, draft])

  useEffect(() => {
    if (!reveal || reveal === revealed.current) return
    revealed.current = reveal
    view.current?.setPosition({ lineNumber: reveal.line, column: 1 })
    view.current?.revealLineInCenter(reveal.line, editor.ScrollType.Immediate)
    view.current?.focus()
  }, [reveal])

  useLayoutEffect(() => view.current?.updateOptions({ ariaLabel: label }), [label])

  useEffect(() => {
    const model = view.current?.getModel()
    const helpers = model && assist(model, { schema, tables })
    return () => helpers?.forEach((helper) => helper.dispose())
  }, [assist, schema, tables])

  useImperativeHandle(ref, () => ({
    type(text, where) {
      if (view.current) type(view.current, text, where)
      view.current?.focus()
    },
  }))

  return <div ref={host} className="code-editor-monaco" />
}

function toMarker(model: editor.ITextModel, { line, message }: Problem): editor.IMarkerData {
  const { lineNumber } = model.validatePosition({ lineNumber: line, column: 1 })
  return {
    message,
    severity: MarkerSeverity.Error,
    startLineNumber: lineNumber,
    startColumn: model.getLineFirstNonWhitespaceColumn(lineNumber),
    endLineNumber: lineNumber,
    endColumn: model.getLineMaxColumn(lineNumber),
  }
}

function createEditor(host: HTMLElement, props: EditorProps & { handover: Handover }) {
  const { language, label, value, fill, handover } = props
  // Widgets are placed outside the editor, so that no scrolling panel clips the list of suggestions.
  const widgets = (host.closest('dialog') ?? document.body).appendChild(document.createElement('div'))
  widgets.className = 'monaco-editor code-editor-widgets'

  const view = editor.create(host, { ...OPTIONS, language, value, ariaLabel: label, overflowWidgetsDomNode: widgets })
  if (fill) view.updateOptions(FILE_OPTIONS)
  const fit = () => (host.style.height = fill ? '' : `${view.getContentHeight()}px`)
  view.onDidContentSizeChange(fit)
  const stopFollowing = followPageTheme(view, host)
  fit()
  view.layout()
  view.onDidDispose(() => {
    stopFollowing()
    widgets.remove()
  })

  letTabLeave(view)

  const model = view.getModel()
  if (model) {
    model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } })
    // The textarea counted each line break as one character.
    model.setEOL(editor.EndOfLineSequence.LF)
    const caret = model.getPositionAt(handover.caret)
    view.setSelection(Selection.fromPositions(model.getPositionAt(handover.anchor), caret))
    if (handover.focused) view.revealPosition(caret, editor.ScrollType.Immediate)
  }
  if (handover.focused) view.focus()
  return view
}

/** Tab indents only from the first click or key until Escape, so someone tabbing through the page passes straight on. */
function letTabLeave(view: editor.ICodeEditor) {
  const setLeaves = (tabFocusMode: boolean) => view.updateOptions({ tabFocusMode })
  setLeaves(true)
  view.onDidBlurEditorText(() => setLeaves(true))
  view.onMouseDown(() => setLeaves(false))
  view.onKeyDown((event) => {
    if (event.keyCode === KeyCode.Tab || event.keyCode === KeyCode.Shift) return
    const escape = event.keyCode === KeyCode.Escape
    // The Escape that frees Tab must not also close a dialog.
    if (escape && !view.getOption(editor.EditorOption.tabFocusMode)) event.preventDefault()
    setLeaves(escape)
  })
}

function type(view: editor.ICodeEditor, text: string, where: 'at-caret' | 'over-all') {
  const range = where === 'over-all' ? view.getModel()?.getFullModelRange() : view.getSelection()
  if (!range) return
  view.pushUndoStop()
  view.executeEdits('page', [{ range, text }], ([undo]) =>
    undo ? [Selection.fromPositions(undo.range.getEndPosition())] : null,
  )
  view.pushUndoStop()
}
