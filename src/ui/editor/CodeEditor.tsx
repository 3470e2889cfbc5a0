import { useEffect, useImperativeHandle, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { loadMonaco, whenEditorMayDownload } from './download.ts'
import type { EditorProps, Handover } from './props.ts'
import { verbatim } from './verbatim.ts'
import './editor.css'

type Upgrade = Awaited<ReturnType<typeof loadMonaco>> & { handover: Handover }

/** A textarea that works at once, and gives way to Monaco when that arrives. */
export function CodeEditor(props: EditorProps) {
  const [upgrade, setUpgrade] = useState<Upgrade>()
  return (
    <div
      className="code-editor"
      onKeyDownCapture={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
        event.preventDefault()
        event.stopPropagation()
        props.onSubmit()
      }}
    >
      {upgrade ? (
        <upgrade.MonacoEditor {...props} assist={upgrade.assist} handover={upgrade.handover} />
      ) : (
        <PlainEditor {...props} onUpgrade={setUpgrade} />
      )}
    </div>
  )
}

function PlainEditor(props: EditorProps & { onUpgrade: (upgrade: Upgrade) => void }) {
  const { language, label, value, onChange, onUpgrade, ref } = props
  const textarea = useRef<HTMLTextAreaElement>(null)
  const [wanted, setWanted] = useState(false)
  const [composing, setComposing] = useState(false)

  useEffect(() => {
    const end = textarea.current?.value.length ?? 0
    textarea.current?.setSelectionRange(end, end)
    return whenEditorMayDownload(() => setWanted(true))
  }, [])

  useEffect(() => {
    // Monaco has no long-press selection, and a swap would cut off a word that an input method is building.
    if (!wanted || composing || matchMedia('(pointer: coarse)').matches) return undefined
    let current = true
    loadMonaco(language).then(
      (loaded) => {
        if (!current || !textarea.current) return
        const handover = handoverFrom(textarea.current)
        // No key may land between reading the caret and the swap.
        flushSync(() => onUpgrade({ ...loaded, handover }))
      },
      (error: unknown) => console.warn('The code editor did not load, so the plain one stays.', error),
    )
    return () => {
      current = false
    }
  }, [wanted, composing, language, onUpgrade])

  useImperativeHandle(ref, () => ({
    type(text, where) {
      textarea.current?.focus()
      if (where === 'over-all') textarea.current?.select()
      // Deprecated, but the only way to change a textarea and keep its undo history.
      document.execCommand('insertText', false, text)
    },
  }))

  return (
    <textarea
      {...verbatim}
      ref={textarea}
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onFocus={() => setWanted(true)}
      onPointerEnter={() => setWanted(true)}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
  )
}

function handoverFrom(textarea: HTMLTextAreaElement): Handover {
  const { selectionStart: start, selectionEnd: end, selectionDirection } = textarea
  const [anchor, caret] = selectionDirection === 'backward' ? [end, start] : [start, end]
  return { anchor, caret, focused: document.activeElement === textarea }
}
