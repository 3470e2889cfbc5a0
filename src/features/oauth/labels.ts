import type { StoryId } from '../../playground/oauth/stories.ts'

export const STORY_LABELS: Record<StoryId, string> = {
  'sign-in': 'Sign in',
  audience: 'Wrong audience',
  expired: 'Expired token',
  scope: 'Too small a scope',
  passthrough: 'Token passthrough',
}

/** A lesson names these as `[[oauth.next]]`, and a story as `[[oauth.scope]]`. */
export const OAUTH_LABELS = { ...STORY_LABELS, next: 'Next step', rest: 'Run the rest', allow: 'Allow' }
