import { sourceOfGuard } from '../source/sources.ts'
import { SourceCode } from '../../ui/SourceCode.tsx'

/** A guard that is a file is named by the first word. Load it with `lazy`: it brings the text of every server. */
export default function GuardSource({ guard }: { guard: string }) {
  const file = sourceOfGuard(guard.split(/\W/)[0] ?? '')
  if (!file) return null
  return (
    <details className="evals-source">
      <summary>
        Source: <code>{file.path}</code>
      </summary>
      <SourceCode text={file.text} label="Source code" />
    </details>
  )
}
