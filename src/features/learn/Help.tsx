import { Eye, Lightbulb, RotateCcw } from 'lucide-react'
import { useState } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import { replaceCode, useCode } from '../build/store.ts'
import { showHint, useLessonStates, stateOf } from './store.ts'
import type { LessonSession } from './session.ts'
import { download } from '../../ui/download.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { Prose } from './Prose.tsx'
import { SolutionDialog } from './SolutionDialog.tsx'

export function Help({ lesson, session }: { lesson: Lesson; session: LessonSession }) {
  const { hints, busy } = useLessonStates((all) => stateOf(lesson, all))
  const [showing, setShowing] = useState(false)
  const [asked, setAsked] = useState(false)

  function hint() {
    setAsked(true)
    showHint(lesson)
  }

  function solve() {
    setShowing(false)
    void session.solve(download)
  }

  return (
    <>
      <div className="hints" aria-live="polite">
        {lesson.hints.slice(0, hints).map((text, index) => (
          <div key={index} ref={asked ? reveal : undefined} className="notice" data-tone="accent">
            <Prose text={text} />
          </div>
        ))}
      </div>
      <div className="row small lesson-help">
        <button className="button" disabled={hints >= lesson.hints.length} onClick={hint}>
          <Lightbulb aria-hidden />
          {hints === 0 ? 'Hint' : hints < lesson.hints.length ? 'Another hint' : 'No more hints'}
        </button>
        <button className="button" aria-haspopup="dialog" onClick={() => setShowing(true)}>
          <Eye aria-hidden /> Show solution
        </button>
        {lesson.code && <StartAgain start={lesson.code.start} />}
      </div>
      {showing && (
        <SolutionDialog lesson={lesson} busy={busy === 'solving'} onSolve={solve} onClose={() => setShowing(false)} />
      )}
    </>
  )
}

function reveal(hint: HTMLElement | null) {
  hint?.scrollIntoView({ block: 'nearest' })
}

function StartAgain({ start }: { start: string }) {
  if (useCode() === start) return null
  return (
    <IconButton
      icon={RotateCcw}
      label="Start again"
      title="Start again. Your code is kept under Earlier."
      onClick={() => replaceCode(start)}
    />
  )
}
