import { ArrowDown } from 'lucide-react'
import { useRef } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import { isSolved, useWork, workOn } from './course.ts'
import { useProgress } from './progress.ts'

/** Heads the tasks, and stays in sight while they are below the fold. */
export function Standing({ lesson }: { lesson: Lesson }) {
  const work = useWork((all) => workOn(lesson, all))
  const doneBefore = useProgress(({ done }) => done.has(lesson.id))
  const solved = isSolved(lesson, work)
  const passed = Object.values(work.marks).filter(({ is }) => is === 'passed').length
  const bar = useRef<HTMLDivElement>(null)

  function status() {
    if (work.busy) return work.busy === 'checking' ? 'Checking…' : 'Solving…'
    if (solved) return 'Lesson complete'
    if (doneBefore && passed === 0) return 'Completed earlier'
    return `${passed} of ${lesson.tasks.length} done`
  }

  return (
    <div ref={bar} className="standing row">
      <h3>
        <button className="button quiet" onClick={() => bar.current?.nextElementSibling?.scrollIntoView()}>
          Your tasks <ArrowDown aria-hidden />
        </button>
      </h3>
      <span className="badge push" data-tone={solved && !work.busy ? 'ok' : undefined} role="status">
        {status()}
      </span>
    </div>
  )
}
