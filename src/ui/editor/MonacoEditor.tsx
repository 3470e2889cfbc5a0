import './monaco-features.ts'
import { editor, KeyCode, Selection } from 'monaco-editor/editor'
import { useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from 'react'
import { followPage } from './appearance.ts'
import type { Language } from './language.ts'
import type { EditorProps, Handover } from './props.ts'

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  acceptSuggestionOnEnter: 'smart',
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

export function MonacoEditor(props: EditorProps & Language & { handover: Handover }) {
  const { value, label, schema, tables, assist, ref } = props
  const host = useRef<HTMLDivElement>(null)
  const view = useRef<editor.IStandaloneCodeEditor>(null)
  const changingFromOutside = useRef(false)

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
    if (!view.current || view.current.getValue() === value.replace(/\r\n?/g, '\n')) return
    changingFromOutside.current = true
    type(view.current, value, 'over-all')
    changingFromOutside.current = false
  }, [value])

  useLayoutEffect(() => view.current?.updateOptions({ ariaLabel: label }), [label])

  useEffect(() => {
    const model = view.current?.getModel()
    const helpers = model && assist?.(model, { schema, tables })
    return () => helpers?.forEach((helper) => helper.dispose())
  }, [assist, schema, tables])

  useImperativeHandle(ref, () => ({
    type(text, where) {
      if (view.current) type(view.current, text, where)
      view.current?.focus()
    },
  }))

  return (
    <>
      <div ref={host} className="code-editor-monaco" />
      <p className="code-editor-exit">
        <kbd>Esc</kbd> then <kbd>Tab</kbd> to leave
      </p>
    </>
  )
}

function createEditor(host: HTMLElement, { language, label, value, handover }: EditorProps & { handover: Handover }) {
  // Out here, no scrolling panel can clip the list of suggestions.
  const widgets = (host.closest('dialog') ?? document.body).appendChild(document.createElement('div'))
  widgets.className = 'monaco-editor code-editor-widgets'

  const view = editor.create(host, { ...OPTIONS, language, value, ariaLabel: label, overflowWidgetsDomNode: widgets })
  const fit = () => (host.style.height = `${view.getContentHeight()}px`)
  view.onDidContentSizeChange(fit)
  const stopFollowing = followPage(view, host)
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
