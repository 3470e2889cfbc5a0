import {
  ArrowDown,
  ArrowRight,
  CircleCheck,
  FastForward,
  Play,
  RotateCcw,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react'
import { useEffect, useRef } from 'react'
import { LazyDialog } from '../../ui/Dialog.tsx'
import { lazyWithRetry } from '../../ui/lazy.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { CHAPTER_IDS, CHAPTERS, DESIGNS, type Call, type Design } from './script.ts'
import { play, setReading, skip, stop, useStory, type Story as State } from './store.ts'
import { StoryDrawing } from './StoryDrawing.tsx'
import './story.css'

const Frames = lazyWithRetry(() => import('./Frames.tsx'))

const OPTIONS = Object.entries(DESIGNS).map(([id, { label }]) => ({ value: id as Design, label, server: id }))

interface Props {
  /** Leads on from the last chapter. Without it, the story offers to start again. */
  onFinish?: () => void
}

/** Three requests on two designs, in one drawing. It needs nothing of the page around it. */
export function Story({ onFinish }: Props) {
  const story = useStory()
  const { chapter, design, status, reading } = story
  const idle = status.is === 'idle'
  const section = useRef<HTMLElement>(null)
  useEffect(() => stop, [])
  useEffect(() => {
    if (!idle) section.current?.scrollIntoView({ block: 'nearest' })
  }, [idle, chapter, design, status.is])

  return (
    <section ref={section} className="story" aria-label="The story" data-server={design} data-status={status.is}>
      <div className="story-top">
        <div className="story-chapters" role="group" aria-label="Chapters">
          {CHAPTER_IDS.map((id, at) => (
            <button key={id} disabled={idle} aria-current={id === chapter && 'step'} onClick={() => void play(id)}>
              <span>{at + 1}</span> {CHAPTERS[id].title}
            </button>
          ))}
        </div>
        <div className="story-design" inert={idle}>
          <span aria-hidden>Server design</span>
          <Segmented label="Server design" value={design} options={OPTIONS} onChange={(to) => void play(chapter, to)} />
        </div>
      </div>
      <StoryDrawing />
      <Conversation {...story} />
      <div className="story-foot">
        <div role="status">
          <Caption {...story} />
        </div>
        <NextButton {...story} onFinish={onFinish} />
      </div>
      {reading && (
        <LazyDialog name="The messages" onClose={() => setReading(false)}>
          <Frames />
        </LazyDialog>
      )}
    </section>
  )
}

const argumentsOf = ({ args }: Call) => (typeof args.sql === 'string' ? args.sql : JSON.stringify(args))

/** What the server listed, and the call that the model makes. */
function Tools({ design, tools, call, refused }: State) {
  if (!tools) return null
  const { label, meaning } = DESIGNS[design]
  return (
    <div className="story-tools">
      <p>
        <strong>{label}:</strong> {meaning}
      </p>
      <ul aria-label="The listed tools">
        {tools.map(({ name }) => (
          <li key={name} data-called={name === call?.name}>
            <code>{name}</code>
          </li>
        ))}
      </ul>
      {call && (
        <p key={call.why} className="story-call">
          {refused && (
            <span className="muted">
              <b>Refused</b>{' '}
              <code>
                <s>{argumentsOf(refused)}</s>
              </code>
            </span>
          )}{' '}
          <span>
            <b>Scripted call</b> <code>{argumentsOf(call)}</code>
          </span>
        </p>
      )}
    </div>
  )
}

function Conversation(story: State) {
  const { chapter, status } = story
  const ending = status.is === 'ended' ? status.ending : undefined
  return (
    <div className="story-talk">
      <p className="story-says" data-who="you">
        <b>You</b> {CHAPTERS[chapter].request}
      </p>
      <Tools {...story} />
      <div className="story-answer" aria-live="polite">
        {ending ? (
          <p key="answer" className="story-says" data-who="model">
            <b>Scripted AI</b> {ending.answer}{' '}
            {ending.leaked && <mark>Another team’s: {ending.leaked.join(', ')}</mark>}
          </p>
        ) : (
          <p className="story-says" data-who="nobody" aria-hidden>
            <b>Scripted AI</b> …
          </p>
        )}
      </div>
    </div>
  )
}

function Caption({ status, caption }: State) {
  switch (status.is) {
    case 'idle':
      return <p>The AI follows a script. The server and its database of made-up monsters are real.</p>
    case 'playing':
      return <p>{caption}</p>
    case 'waiting':
      return <p>The call is ready. It waits for Postgres, which is loading into this tab.</p>
    case 'failed':
      return <Verdict tone="danger" verdict="The story could not go on." reason={status.message} />
    case 'ended':
      return <Verdict {...status.ending} />
  }
}

const Verdict = ({ tone, verdict, reason }: { tone: string; verdict: string; reason: string }) => (
  <p className="story-verdict" data-tone={tone}>
    <strong>
      {tone === 'ok' ? <CircleCheck aria-hidden /> : <TriangleAlert aria-hidden />} {verdict}
    </strong>{' '}
    <span>{reason}</span>
  </p>
)

/** Each request goes to generic SQL first. If that does harm, it is replayed on the domain tools. */
function nextOf({ status, chapter, onFinish }: State & Props): [label: string, Icon: LucideIcon, act: () => unknown] {
  if (status.is === 'idle') return [CHAPTERS.ask.invitation, Play, () => play('ask')]
  if (status.is === 'failed') return ['Try again', RotateCcw, () => play(chapter)]
  if (status.is !== 'ended') return ['Skip ahead', FastForward, skip]
  if (status.ending.tone === 'danger')
    return [`Replay on ${DESIGNS.monsters.label}`, RotateCcw, () => play(chapter, 'monsters')]
  const next = CHAPTER_IDS[CHAPTER_IDS.indexOf(chapter) + 1]
  if (next) return [CHAPTERS[next].invitation, ArrowRight, () => play(next, 'sql')]
  return onFinish ? ['Where next?', ArrowDown, onFinish] : ['Start again', RotateCcw, () => play('ask', 'sql')]
}

/** One button throughout, so that it keeps the keyboard's focus. */
function NextButton(story: State & Props) {
  const [label, Icon, act] = nextOf(story)
  return (
    <button
      className={act === skip ? 'button story-next' : 'button primary story-next'}
      // The second click of a double click would skip what the first began.
      onClick={({ detail }) => detail < 2 && void act()}
    >
      {label} <Icon />
    </button>
  )
}
