import type { Knowledge } from './language.ts'
import { verbatim } from './verbatim.ts'

interface Props extends Knowledge {
  language: string
  label: string
  value: string
  onChange: (value: string) => void
  onSubmit: () => void
}

export function CodeEditor({ label, value, onChange }: Props) {
  return <textarea {...verbatim} aria-label={label} value={value} onChange={({ target }) => onChange(target.value)} />
}
