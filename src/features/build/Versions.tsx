import { History } from 'lucide-react'
import { useState } from 'react'
import { replaceCode, useBuild, useCode } from './store.ts'
import { TEMPLATES } from '../../sandbox/templates.ts'
import { useDrafts, VERSIONS_KEPT } from './drafts.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { LABELS } from '../../ui/labels.ts'

const WHY = { replaced: 'Replaced', 'other-tab': 'Typed in another tab' }

/** The template picker and the earlier versions. Both keep the replaced text as an earlier version. */
export function Versions() {
  const key = useBuild((build) => build.key)
  const code = useCode()
  const earlier = useDrafts((drafts) => drafts[key]?.earlier)?.filter((version) => version.code !== code) ?? []
  const [shown, setShown] = useState(false)

  function restore(code: string) {
    replaceCode(code)
    setShown(false)
  }

  return (
    <>
      {earlier.length > 0 && (
        <button className="button" aria-haspopup="dialog" onClick={() => setShown(true)}>
          <History />
          {earlier[0]?.why === 'other-tab' ? 'Other tab’s text' : `Earlier (${earlier.length})`}
        </button>
      )}
      <select
        className="build-templates"
        aria-label="Start from a template"
        value=""
        onChange={({ target }) => replaceCode(TEMPLATES[target.value as keyof typeof TEMPLATES].code)}
      >
        <option value="" hidden>
          {LABELS.template}
        </option>
        {Object.entries(TEMPLATES).map(([id, { label }]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      {shown && (
        <Dialog title="Earlier versions" onClose={() => setShown(false)}>
          <p className="muted">
            Text that gave way to a template, a solution or another tab is kept here, up to {VERSIONS_KEPT} versions.
            Restoring one keeps your present text too.
          </p>
          {earlier.map(({ code, at, why }) => (
            <div key={code} className="panel build-version">
              <div className="panel-head">
                {WHY[why]}, {new Date(at).toLocaleString()}
                <button className="button push" onClick={() => restore(code)}>
                  Restore
                </button>
              </div>
              <pre className="panel-body" tabIndex={0}>
                {code}
              </pre>
            </div>
          ))}
        </Dialog>
      )}
    </>
  )
}
