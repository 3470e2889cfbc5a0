import { keepSharedCode, leaveSharedCode } from './shared-code.ts'
import { SourceCode } from '../../ui/SourceCode.tsx'
import './shared-code.css'

/** Shown in place of the editor for code that came in a link. */
export default function SharedCode({ code }: { code: string }) {
  return (
    <div className="shared-code">
      <div className="notice row small" data-tone="warn">
        <p>
          <strong>This is somebody else’s code, from a link.</strong> It runs only if you press Run, and in the sandbox.
          Your own draft is untouched; if you keep this one, yours goes under Earlier.
        </p>
        <button className="button" onClick={keepSharedCode}>
          Keep as my own
        </button>
        <button className="button" onClick={leaveSharedCode}>
          Back to my draft
        </button>
      </div>
      <SourceCode text={code} label="Shared code" />
    </div>
  )
}
