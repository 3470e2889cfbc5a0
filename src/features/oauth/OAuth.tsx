import { ChevronLeft, RotateCcw } from 'lucide-react'
import { useRef } from 'react'
import type { StoryId } from '../../playground/oauth/stories.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { IconButton } from '../../ui/IconButton.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { usePostgres } from '../database/store.ts'
import { useWide } from '../explore/hooks.ts'
import { TrafficPanel } from '../traffic/TrafficPanel.tsx'
import { ConsentScreen } from './ConsentScreen.tsx'
import { OAUTH_LABELS, STORY_LABELS } from './labels.ts'
import { Picture } from './Picture.tsx'
import { StepView } from './StepView.tsx'
import { advance, chooseStory, NO_WEB_CRYPTO, offersAudienceSwitch, showStep, useOAuth } from './store.ts'
import './oauth.css'

const STORIES = Object.entries(STORY_LABELS).map(([value, label]) => ({ value: value as StoryId, label }))

const OPENINGS: Record<StoryId, string> = {
  'sign-in': 'The client knows only the address of Domain tools. Follow it until it holds a token.',
  audience: 'You sign in to Weather. Will that token also open Domain tools?',
  expired: 'You sign in, and come back when the token has run out.',
  scope: 'You sign in to read sightings, and then try to record one.',
  passthrough: 'You sign in to a gateway that makes a mistake: it hands your token to the server behind it.',
}

export default function OAuth() {
  const { story, checksAudience } = useOAuth()
  const wide = useWide()
  return (
    <div className="oauth" data-server="monsters">
      <div className="toolbar">
        <h2>OAuth</h2>
        <Segmented label="Case" value={story} options={STORIES} onChange={chooseStory} />
        {offersAudienceSwitch(story) && (
          <label className="setting">
            <input
              type="checkbox"
              role="switch"
              checked={checksAudience}
              onChange={({ target }) => chooseStory(story, target.checked)}
            />
            Domain tools checks the audience
          </label>
        )}
      </div>
      <div className={wide ? 'fills-screen' : 'stack one-column'}>
        <section className="panel oauth-story" aria-label="Sign-in">
          <Boundary name="The sign-in">
            <Story />
          </Boundary>
        </section>
        <div className="traffic-slot">
          <Boundary name="The traffic">
            <TrafficPanel />
          </Boundary>
        </div>
      </div>
    </div>
  )
}

function Story() {
  const { story, checksAudience, phase, steps, shown } = useOAuth()
  const postgresIsReady = usePostgres(({ status }) => status.is === 'ready')
  const nextButton = useRef<HTMLButtonElement>(null)
  const step = steps[shown]
  const isLatest = shown === steps.length - 1
  const canAdvance = phase.is === 'ready' || phase.is === 'paused'
  const ending = phase.is === 'ended' && isLatest && (
    <p className="notice" data-tone={phase.cutShort || !checksAudience ? 'danger' : 'ok'}>
      {phase.text}
    </p>
  )

  return (
    <div className="panel-body stack" role="group" aria-label="Steps" tabIndex={0}>
      <Picture story={story} step={step} />
      {crypto.subtle ? (
        <div className="row">
          <IconButton
            icon={ChevronLeft}
            label="Previous step"
            disabled={shown < 1}
            onClick={() => showStep(shown - 1)}
          />
          {/* A disabled button would lose the focus at every step. */}
          <button
            ref={nextButton}
            className="button primary"
            aria-disabled={isLatest && !canAdvance}
            onClick={() => (isLatest ? advance('step') : showStep(shown + 1))}
          >
            {OAUTH_LABELS.next}
          </button>
          <button className="button" aria-disabled={!canAdvance} onClick={() => canAdvance && advance('all')}>
            {OAUTH_LABELS.rest}
          </button>
          <IconButton icon={RotateCcw} label="Start over" onClick={() => chooseStory(story, checksAudience)} />
        </div>
      ) : (
        <p className="notice" data-tone="warn" role="alert">
          {NO_WEB_CRYPTO}
        </p>
      )}
      {phase.is === 'consent' && isLatest ? (
        <ConsentScreen
          screen={phase.screen}
          onAnswer={(account) => (phase.answer(account), nextButton.current?.focus())}
        />
      ) : (
        <div className="oauth-step" aria-live="polite">
          {step ? <StepView step={step}>{ending}</StepView> : ending || <p>{OPENINGS[story]}</p>}
          {!step && <p className="small muted">Every request is real, and none leaves this page.</p>}
          {phase.is === 'running' && !postgresIsReady && (
            <p className="small muted">Calls wait for Postgres to load.</p>
          )}
        </div>
      )}
    </div>
  )
}
