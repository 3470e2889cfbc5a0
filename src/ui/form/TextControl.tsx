import { type ChangeEvent, type SyntheticEvent, use, useEffect, useEffectEvent, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { verbatim } from '../editor/verbatim.ts'
import { type ControlProps, FormContext, useSubmitOnEnter } from './control.ts'
import { placeholderOf } from './hints.ts'

const PAUSE_MS = 150

export function TextControl({ name, shape, required, value, onChange, aria }: ControlProps) {
  const text = typeof value === 'string' ? value : ''
  const { complete } = use(FormContext)
  const submitOnEnter = useSubmitOnEnter()
  const [focused, setFocused] = useState(false)
  const suggestions = useSuggestions(name, text, focused)

  // An input hides line breaks, so switch to a textarea. Never switch back, or deleting the last break would lose the
  // focus.
  const [multiline, setMultiline] = useState(false)
  if (!multiline && /[\r\n]/.test(text)) setMultiline(true)

  const textarea = useRef<HTMLTextAreaElement>(null)

  /** Inserts what the input would flatten, and carries the caret over to the textarea. */
  function insertLines(event: SyntheticEvent<HTMLInputElement>, lines: string) {
    event.preventDefault()
    const { selectionStart, selectionEnd } = event.currentTarget
    const before = text.slice(0, selectionStart ?? 0) + lines.replace(/\r\n?/g, '\n')
    flushSync(() => onChange(before + text.slice(selectionEnd ?? 0)))
    textarea.current?.focus()
    textarea.current?.setSelectionRange(before.length, before.length)
  }

  function receive(event: SyntheticEvent<HTMLInputElement>, lines: string) {
    // One line that was copied with its line break, such as a spreadsheet's cell, stays one line.
    if (/[\r\n]/.test(lines.trim())) insertLines(event, lines)
  }

  const shared = {
    ...aria,
    ...verbatim,
    value: text,
    placeholder: placeholderOf(shape, value),
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange(target.value === '' && !required ? undefined : target.value),
  }
  if (multiline) return <textarea {...shared} ref={textarea} rows={Math.min(text.split('\n').length, 6)} />

  const { format } = shape.keywords
  return (
    <>
      <input
        {...shared}
        inputMode={format === 'email' ? 'email' : format === 'uri' ? 'url' : undefined}
        list={complete && `${aria.id}-suggestions`}
        onKeyDown={(event) =>
          event.key === 'Enter' && event.shiftKey && !event.nativeEvent.isComposing
            ? insertLines(event, '\n')
            : submitOnEnter(event)
        }
        onPaste={(event) => receive(event, event.clipboardData.getData('text/plain'))}
        // A phone's keyboard and dictation insert text with no paste event.
        onBeforeInput={(event) => receive(event, event.data)}
        onDrop={(event) => receive(event, event.dataTransfer.getData('text/plain'))}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      />
      {complete && (
        <datalist id={`${aria.id}-suggestions`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  )
}

function useSuggestions(name: string, text: string, wanted: boolean): string[] {
  const { complete } = use(FormContext)
  const [suggestions, setSuggestions] = useState<string[]>([])
  // The field works without suggestions, so a failure is ignored.
  const ask = useEffectEvent(async () => complete?.(name, text).catch(() => []))

  useEffect(() => {
    if (!wanted) return undefined
    let current = true
    const timer = setTimeout(async () => {
      const found = await ask()
      if (current && found) setSuggestions([...new Set(found)])
    }, PAUSE_MS)
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [text, wanted])

  return suggestions
}
