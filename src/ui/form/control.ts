import { createContext, type KeyboardEvent, use } from 'react'
import type { Table } from '../editor/language.ts'
import type { Draft } from './draft.ts'
import type { Shape } from './shape.ts'

export interface FormServices {
  onSubmit: () => void
  complete?: (field: string, value: string) => Promise<string[]>
  tables?: Table[]
}

export const FormContext = createContext<FormServices & { crowded?: boolean }>({ onSubmit() {} })

export interface FieldProps<S = Shape> {
  name: string
  shape: S
  required: boolean
  /** Undefined when the key is left out. */
  value: Draft | undefined
  onChange: (value: Draft | undefined) => void
}

export interface ControlProps<S = Shape> extends FieldProps<S> {
  /** Ties the control to its label and its hint. */
  aria: { id: string; 'aria-describedby': string; 'aria-required': boolean; 'aria-invalid': boolean }
}

export function useSubmitOnEnter() {
  const { onSubmit } = use(FormContext)
  return (event: KeyboardEvent) => {
    // Ctrl/Cmd+Enter is left to bubble, and an input method uses Enter to pick a word.
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    onSubmit()
  }
}
