import type { Ref } from 'react'
import type { EditorContext } from './language.ts'

export interface EditorHandle {
  /** Edits as the user would, so that it can be undone. */
  type: (text: string, where: 'at-caret' | 'over-all') => void
}

export interface Problem {
  /** From 1. */
  line: number
  message: string
}

export interface EditorProps extends EditorContext {
  /** The name of a file in `languages/`. */
  language: string
  label: string
  value: string
  onChange: (value: string) => void
  /** Called for Ctrl/Cmd+Enter, which then doesn't bubble. */
  onSubmit: () => void
  /** Takes the height of its parent, instead of growing with its text. */
  fill?: boolean
  /** Names the text. Under a new name the undo history starts empty, so Undo never brings in another draft. */
  draft?: string
  /** Found outside the editor, as by running the code. Their lines are marked. */
  problems?: Problem[]
  /** Each new object moves the caret to that line, and shows it. */
  reveal?: { line: number }
  ref?: Ref<EditorHandle>
}

/** Where the user was in the textarea when Monaco took over. */
export interface Handover {
  anchor: number
  caret: number
  focused: boolean
}
