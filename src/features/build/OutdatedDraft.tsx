import { SHARED } from './shared-code.ts'
import { replaceCode, useBuild } from './store.ts'

/** Code from version 0.1.0 may import these, which `./guards.ts` no longer has. */
const REMOVED = /import[^;'"]*\b(defineTool|serveTools|answer|Guard)\b[^;'"]*from\s*['"]\.\/guards/

export function OutdatedDraft({ code }: { code: string }) {
  const key = useBuild((build) => build.key)
  const startingCode = useBuild((build) => build.startingCode)
  if (!REMOVED.test(code)) return null
  return (
    <p className="notice small" data-tone="warn" role="note">
      <strong>This code was written for an earlier version.</strong> Tools now use <code>server.registerTool</code> in
      place of <code>defineTool</code> and <code>serveTools</code>, and a guard is SDK middleware:{' '}
      <code>(request, ctx, next)</code>.{' '}
      {key !== SHARED && (
        <>
          <button className="button chip" onClick={() => replaceCode(startingCode)}>
            Use the new starting code
          </button>{' '}
          Yours is kept under Earlier.
        </>
      )}
    </p>
  )
}
