import type { StoryId } from '../../playground/oauth/stories.ts'
import { oneOf } from '../router/link.ts'
import type { Address } from '../router/router.ts'
import { STORY_LABELS } from './labels.ts'
import { chooseStory, useOAuth } from './store.ts'

export const oauthAddress: Address = {
  view: 'oauth',
  read(params) {
    if (!params.case?.trim()) return
    const story = oneOf('case', params.case, Object.keys(STORY_LABELS) as StoryId[])
    const checksAudience = oneOf('audience', params.audience ?? 'checked', ['checked', 'ignored']) === 'checked'
    const current = useOAuth.getState()
    // Coming back to the view must not undo the steps that were taken.
    if (story !== current.story || checksAudience !== current.checksAudience) chooseStory(story, checksAudience)
  },
  write() {
    const { story, checksAudience } = useOAuth.getState()
    return { case: story, ...(!checksAudience && { audience: 'ignored' }) }
  },
  step: () => useOAuth.getState().story,
  stores: [useOAuth],
}
