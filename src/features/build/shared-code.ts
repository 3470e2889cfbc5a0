import { openDraft, useBuild } from './store.ts'
import { PLAYGROUND, replaceDraft } from './drafts.ts'
import { navigate, useRoute } from '../router/router.ts'

/** The draft key for code from a link. No lesson can have it, and the code is read-only, so it is never stored. */
export const SHARED = '@shared'

export const useSharedCode = () =>
  useRoute(({ view, params }) => (view === 'build' && params.code?.trim() ? params.code : undefined))

/** Shows the code in Build, and runs nothing. Returns a function that goes back to the visitor's own draft. */
export function showSharedCode(code: string) {
  openDraft(SHARED, code)
  return () => {
    if (useBuild.getState().key === SHARED) openDraft()
  }
}

export function leaveSharedCode() {
  navigate({ view: 'build', params: {} })
}

/** The draft that was there stays among its earlier versions. */
export function keepSharedCode() {
  replaceDraft(PLAYGROUND, useBuild.getState().startingCode)
  leaveSharedCode()
}
