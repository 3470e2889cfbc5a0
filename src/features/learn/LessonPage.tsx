import { useLayoutEffect, useRef, useState } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import type { Page } from './pages.ts'
import { CHAPTERS, enter, markAt, useVisit, useWork, workOn } from './course.ts'
import { showView, useScene } from '../scene/store.ts'
import { Segmented } from '../../ui/Segmented.tsx'
import { Boundary } from '../../ui/Boundary.tsx'
import { Help } from './Help.tsx'
import { Pager } from './Pager.tsx'
import { Phrase, Prose } from './Prose.tsx'
import { Unsaved } from './Saved.tsx'
import { Standing } from './Standing.tsx'
import { Stage, STAGED } from './Stage.tsx'
import { viewsOf } from './steps.ts'
import { Tasks } from './Tasks.tsx'
import { Title } from './Title.tsx'
import './lesson.css'

type Side = 'lesson' | 'stage'

export function LessonPage({ page }: { page: Page & { is: 'lesson' } }) {
  const { lesson, chapter } = page
  const { visit } = useVisit()
  const view = useScene((scene) => scene.view)
  const [side, turnTo] = useSide()
  const views = viewsOf(lesson).map((value) => ({ value, label: STAGED[value].label }))

  useLayoutEffect(() => enter(lesson).leave, [lesson])

  // The view waits for its scene, or it would begin by connecting to the last lesson's server.
  if (visit?.lesson !== lesson) return null
  return (
    <div className="learn" data-side={side}>
      <div className="learn-switch">
        <Segmented<Side>
          label="Lesson or playground"
          value={side}
          options={[
            { value: 'lesson', label: 'Lesson' },
            { value: 'stage', label: STAGED[view].label },
          ]}
          onChange={turnTo}
        />
        <NextTask lesson={lesson} />
      </div>
      <section className="lesson" aria-label="Lesson">
        <div className="lesson-scroll">
          <div className="lesson-text stack">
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
          </div>
          <Standing lesson={lesson} />
          <div className="lesson-work stack">
            <Boundary name="The tasks">
              <Tasks lesson={lesson} visit={visit} />
            </Boundary>
            <button className="button primary lesson-go" onClick={() => turnTo('stage')}>
              Go to {STAGED[view].label}
            </button>
            <Help lesson={lesson} visit={visit} />
            <Unsaved />
          </div>
        </div>
        <Pager page={page} />
      </section>
      <div className="stage">
        {views.length > 1 && <Segmented label="View" value={view} options={views} onChange={showView} />}
        <Stage />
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

  function turnTo(next: Side) {
    scrolled.current[side] = scrollY
    setSide(next)
  }
  return [side, turnTo] as const
}

/** Keeps the task in sight on a phone, while the lesson is not. */
function NextTask({ lesson }: { lesson: Lesson }) {
  const work = useWork((all) => workOn(lesson, all))
  const left = lesson.tasks.filter((_, place) => markAt(work, place).is !== 'passed')
  return (
    <>
      <span className="badge push" data-tone={left.length === 0 ? 'ok' : undefined}>
        {work.busy ? 'Checking…' : `${lesson.tasks.length - left.length} of ${lesson.tasks.length} done`}
      </span>
      <p className="small" aria-live="polite">
        <Phrase text={left[0]?.label ?? 'All done. **Next** is at the end of the lesson.'} />
        {left[0] && 'answers' in left[0] && <span className="muted"> Answer under Lesson.</span>}
      </p>
    </>
  )
}
