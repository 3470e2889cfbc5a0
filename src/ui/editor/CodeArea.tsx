import { IndentDecrease, IndentIncrease, Undo2 } from 'lucide-react'
import { type ComponentProps, type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef } from 'react'
import type { EditorProps } from './props.ts'
import { breakLine, goToLine, insert, shiftLines, undo } from './textarea-edits.ts'
import './code-area.css'

interface Key {
  name: string
  face: ReactNode
  edit: (area: HTMLTextAreaElement) => void
}

/** What a phone's keyboard lacks, or hides two layers down. */
const KEYS: Key[] = [
  { name: 'Undo', face: <Undo2 aria-hidden />, edit: undo },
  { name: 'Indent', face: <IndentIncrease aria-hidden />, edit: (area) => shiftLines(area, 'in') },
  { name: 'Outdent', face: <IndentDecrease aria-hidden />, edit: (area) => shiftLines(area, 'out') },
  ...['{', '}', '(', ')', "'", '`', ':', '=>', '[', ']', '$', '='].map((text): Key => ({
    name: `Type ${text}`,
    face: text,
    edit: (area) => insert(area, text),
  })),
]

interface Props extends Pick<EditorProps, 'value' | 'problems' | 'reveal'> {
  textarea: RefObject<HTMLTextAreaElement | null>
  field: ComponentProps<'textarea'>
}

/** A textarea for a whole file: numbered lines, indentation, and a row of keys on touch screens. */
export function CodeArea({ textarea, field, value, problems = [], reveal }: Props) {
  const gutter = useRef<HTMLDivElement>(null)
  // As in Monaco, someone tabbing through the page passes straight on.
  const tabIndents = useRef(false)
  // A `reveal` that is already set on mount was meant for another draft, so it is ignored.
  const stale = useRef(reveal)

  useEffect(() => {
    if (reveal && reveal !== stale.current && textarea.current) goToLine(textarea.current, reveal.line)
  }, [reveal, textarea])

  useEffect(() => {
    const area = textarea.current
    // Phone keyboards don't say which key was pressed, but they do say what it will insert.
    function keepIndent(event: InputEvent) {
      if (!area || event.inputType !== 'insertLineBreak' || !event.cancelable) return
      event.preventDefault()
      breakLine(area)
    }
    area?.addEventListener('beforeinput', keepIndent)
    return () => area?.removeEventListener('beforeinput', keepIndent)
  }, [textarea])

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key === 'Shift') return
    if (event.key !== 'Tab') tabIndents.current = event.key !== 'Escape'
    else if (tabIndents.current) {
      event.preventDefault()
      shiftLines(event.currentTarget, event.shiftKey ? 'out' : 'in')
    }
  }

  return (
    <div className="code-area">
      <div className="code-area-keys" role="group" aria-label="Code keys">
        {KEYS.map(({ name, face, edit }) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            // The focus stays in the text, so the keyboard stays up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => textarea.current && edit(textarea.current)}
          >
            {face}
          </button>
        ))}
      </div>
      <div className="code-area-gutter" aria-hidden>
        <div ref={gutter}>
          {value.split('\n').map((_, at) => (
            <div key={at} data-problem={problems.some(({ line }) => line === at + 1) || undefined}>
              {at + 1}
            </div>
          ))}
        </div>
      </div>
      <textarea
        {...field}
        ref={textarea}
        wrap="off"
        onKeyDown={onKeyDown}
        onPointerDown={() => (tabIndents.current = true)}
        onBlur={() => (tabIndents.current = false)}
        onScroll={({ currentTarget }) => gutter.current?.style.setProperty('top', `${-currentTarget.scrollTop}px`)}
      />
    </div>
  )
}
