import { useLayoutEffect, useRef, useState } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import type { Page } from './pages.ts'
import { CHAPTERS } from './course.ts'
import { openLesson, useLessonSession } from './session.ts'
import { resultAt, useLessonStates, stateOf } from './store.ts'
import { showView, useScene } from '../scene/store.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { NamedControls } from '../../ui/named-controls.ts'
import { Help } from './Help.tsx'
import { Pager } from './Pager.tsx'
import { Phrase, Prose } from './Prose.tsx'
import { UnsavedWarning } from './ProgressTransfer.tsx'
import { TasksHeader } from './TasksHeader.tsx'
import { SceneView, SCENE_VIEWS } from './SceneView.tsx'
import { viewsOf } from './describe-step.ts'
import { Sources } from './Sources.tsx'
import { Tasks } from './Tasks.tsx'
import { Title } from './Title.tsx'
import './lesson.css'

type Side = 'lesson' | 'stage'

export function LessonPage({ page }: { page: Page & { is: 'lesson' } }) {
  const { lesson, chapter } = page
  const { session } = useLessonSession()
  const view = useScene((scene) => scene.view)
  const [side, showSide] = useSide()
  const views = viewsOf(lesson).map((value) => ({ value, label: SCENE_VIEWS[value].label }))

  useLayoutEffect(() => openLesson(lesson).close, [lesson])

  // Render nothing until the scene is set. Otherwise the view would connect to the previous lesson's server.
  if (session?.lesson !== lesson) return null
  return (
    <div className="learn" data-side={side}>
      <div className="learn-switch">
        <Segmented<Side>
          label="Lesson or playground"
          value={side}
          options={[
            { value: 'lesson', label: 'Lesson' },
            { value: 'stage', label: SCENE_VIEWS[view].label },
          ]}
          onChange={showSide}
        />
        <NextTask lesson={lesson} />
      </div>
      <section className="lesson" aria-label="Lesson">
        <div className="lesson-text stack" role="group" aria-label="Text" tabIndex={0}>
          <div>
            <p className="small muted">
              {CHAPTERS.indexOf(chapter) + 1}. {chapter.title} · {chapter.lessons.indexOf(lesson) + 1} of{' '}
              {chapter.lessons.length}
            </p>
            <Title>
              <Phrase text={lesson.title} />
            </Title>
          </div>
          <Boundary name="The lesson’s text">
            <Prose text={lesson.text} />
          </Boundary>
          <Sources sources={lesson.sources} />
        </div>
        <TasksHeader lesson={lesson} />
        <div className="lesson-work stack">
          <Boundary name="The tasks">
            <Tasks lesson={lesson} session={session} />
          </Boundary>
          <button className="button primary lesson-go" onClick={() => showSide('stage')}>
            Go to {SCENE_VIEWS[view].label}
          </button>
          <Help lesson={lesson} session={session} />
          <UnsavedWarning />
        </div>
        <Pager page={page} />
      </section>
      <div className="stage">
        {views.length > 1 && <Segmented label="View" value={view} options={views} onChange={showView} />}
        <NamedControls value={lesson.controls}>
          <SceneView />
        </NamedControls>
      </div>
    </div>
  )
}

/** A phone shows one side at a time, each scrolled to where it was left. */
function useSide() {
  const [side, setSide] = useState<Side>('lesson')
  const scrolled = useRef({ lesson: 0, stage: 0 })
  useLayoutEffect(() => {
    scrollTo(0, scrolled.current[side])
  }, [side])

  function showSide(next: Side) {
    scrolled.current[side] = scrollY
    setSide(next)
  }
  return [side, showSide] as const
}

/** Shows the next task, or why one failed, on a phone, where the playground hides the lesson. */
function NextTask({ lesson }: { lesson: Lesson }) {
  const state = useLessonStates((all) => stateOf(lesson, all))
  const left = lesson.tasks.filter((_, index) => resultAt(state, index).is !== 'passed')
  // A wrong answer was given under Lesson, and is explained there.
  const failure = lesson.tasks
    .map((task, index) => ('answers' in task ? undefined : resultAt(state, index)))
    .find((result) => result?.is === 'failed')
  const trouble =
    !state.busy && (state.problem ?? (failure && `Not yet. Expected ${failure.expected}. Got ${failure.got}`))
  return (
    <>
      <span className="badge push" data-tone={left.length === 0 ? 'ok' : undefined}>
        {state.busy ? 'Checking…' : `${lesson.tasks.length - left.length} of ${lesson.tasks.length} done`}
      </span>
      <p className={trouble ? 'notice small' : 'small'} data-tone={trouble ? 'danger' : undefined} aria-live="polite">
        {trouble ? (
          <span className="lesson-trouble">{trouble}</span>
        ) : (
          <>
            <Phrase text={left[0]?.label ?? 'All done. **Next** is at the end of the lesson.'} />
            {left[0] && 'answers' in left[0] && <span className="muted"> Answer under Lesson.</span>}
          </>
        )}
      </p>
    </>
  )
}
