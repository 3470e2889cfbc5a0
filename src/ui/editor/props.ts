import type { Ref } from 'react'
import type { Knowledge } from './language.ts'

export interface EditorHandle {
  /** Edits as the user would, so that it can be undone. */
  type: (text: string, where: 'at-caret' | 'over-all') => void
}

export interface EditorProps extends Knowledge {
  /** The name of a file in `languages/`. */
  language: string
  label: string
  value: string
  onChange: (value: string) => void
  /** Called for Ctrl/Cmd+Enter, which then doesn't bubble. */
  onSubmit: () => void
  ref?: Ref<EditorHandle>
}

/** Where the user was in the textarea when Monaco took over. */
export interface Handover {
  anchor: number
  caret: number
  focused: boolean
}
