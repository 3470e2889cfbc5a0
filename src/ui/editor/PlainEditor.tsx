import { type ComponentProps, useEffect, useImperativeHandle, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { CodeArea } from './CodeArea.tsx'
import { loadMonaco, whenEditorMayDownload } from './download.ts'
import type { EditorProps, Handover } from './props.ts'
import { insert } from './textarea-edits.ts'
import { verbatim } from './verbatim.ts'

export type Upgrade = Awaited<ReturnType<typeof loadMonaco>> & { handover: Handover }

export function PlainEditor(props: EditorProps & { onUpgrade: (upgrade: Upgrade) => void }) {
  const { language, label, value, onChange, onUpgrade, fill, problems, reveal, ref } = props
  const textarea = useRef<HTMLTextAreaElement>(null)
  const [wanted, setWanted] = useState(false)
  const [composing, setComposing] = useState(false)

  useEffect(() => {
    const caret = fill ? 0 : (textarea.current?.value.length ?? 0)
    textarea.current?.setSelectionRange(caret, caret)
  }, [fill])

  useEffect(() => whenEditorMayDownload(() => setWanted(true)), [])

  useEffect(() => {
    // Monaco has no long-press selection, and a swap would cut off a word that an input method is building.
    if (!wanted || composing || matchMedia('(pointer: coarse)').matches) return undefined
    let current = true
    loadMonaco(language).then(
      (loaded) => {
        if (!current || !textarea.current) return
        const handover = handoverFrom(textarea.current)
        // Swap synchronously, so that no keystroke falls between reading the caret and the swap.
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
      if (!textarea.current) return
      if (where === 'over-all') textarea.current.select()
      insert(textarea.current, text)
    },
  }))

  // TypeScript brings a compiler, which is too large to download ahead of Postgres.
  const loadNow = language === 'typescript' ? undefined : () => setWanted(true)
  const field: ComponentProps<'textarea'> = {
    ...verbatim,
    'aria-label': label,
    value,
    onChange: ({ target }) => onChange(target.value),
    onFocus: loadNow,
    onPointerEnter: loadNow,
    onCompositionStart: () => setComposing(true),
    onCompositionEnd: () => setComposing(false),
  }
  return fill ? <CodeArea {...{ textarea, field, value, problems, reveal }} /> : <textarea {...field} ref={textarea} />
}

function handoverFrom(textarea: HTMLTextAreaElement): Handover {
  const { selectionStart: start, selectionEnd: end, selectionDirection } = textarea
  const [anchor, caret] = selectionDirection === 'backward' ? [end, start] : [start, end]
  return { anchor, caret, focused: document.activeElement === textarea }
}
