import { ArrowDown } from 'lucide-react'
import { useRef } from 'react'
import type { Lesson } from '../../lessons/course.ts'
import { isSolved, useLessonStates, stateOf } from './store.ts'
import { useProgress } from './progress.ts'
import { IconButton } from '../../ui/IconButton.tsx'

/** The heading of the tasks and their status. On a phone it stays on screen while they are below the fold. */
export function TasksHeader({ lesson }: { lesson: Lesson }) {
  const state = useLessonStates((all) => stateOf(lesson, all))
  const doneBefore = useProgress(({ done }) => done.has(lesson.id))
  const solved = isSolved(lesson, state)
  const passed = Object.values(state.results).filter(({ is }) => is === 'passed').length
  const bar = useRef<HTMLDivElement>(null)

  function status() {
    if (state.busy) return state.busy === 'checking' ? 'Checking…' : 'Solving…'
    if (solved) return 'Lesson complete'
    if (doneBefore && passed === 0) return 'Completed earlier'
    return `${passed} of ${lesson.tasks.length} done`
  }

  return (
    <div ref={bar} className="standing row">
      <h3>Your tasks</h3>
      <IconButton
        icon={ArrowDown}
        label="Go to the tasks"
        onClick={() => bar.current?.nextElementSibling?.scrollIntoView()}
      />
      <span className="badge push" data-tone={solved && !state.busy ? 'ok' : undefined} role="status">
        {status()}
      </span>
    </div>
  )
}
