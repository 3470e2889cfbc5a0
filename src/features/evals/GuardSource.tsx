import { sourceOfGuard } from '../source/sources.ts'
import { SourceCode } from '../../ui/SourceCode.tsx'

/** The first word of `guard` names its source file, if any. Import this lazily: it bundles every server's source. */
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
