import { Circle, CircleCheck } from 'lucide-react'
import { linkTo, type Page } from './pages.ts'
import type { Chapter } from '../../lessons/course.ts'
import { CHAPTERS } from './course.ts'
import { usePlan } from './plan.ts'
import { PlanNotice } from './PlanNotice.tsx'
import { useProgress } from './progress.ts'
import { Phrase } from './Prose.tsx'

export function ProgressBar() {
  const { isPlan, pages } = usePlan()
  const count = useProgress(({ done }) => pages.filter(({ id }) => done.has(id)).length)
  return (
    <p className="row small muted">
      <progress aria-label="Progress" value={count} max={pages.length} />
      {count} of {pages.length} done{isPlan ? ' in this plan' : ', counting each chapter’s questions'}
    </p>
  )
}

export function Contents({ current, onPick }: { current?: Page; onPick?: () => void }) {
  const { done } = useProgress()
  const { pages } = usePlan()
  const pagesOf = (chapter: Chapter) => pages.filter((page) => 'chapter' in page && page.chapter === chapter)
  return (
    <>
      <PlanNotice />
      <ProgressBar />
      <div className="contents">
        {CHAPTERS.map(
          (chapter, index) =>
            pagesOf(chapter).length > 0 && (
              <div key={chapter.id}>
                <h3>
                  {index + 1}. {chapter.title}
                </h3>
                <ol>
                  {pagesOf(chapter).map((page) => (
                    <li key={page.id}>
                      <a
                        href={linkTo(page)}
                        aria-current={page.id === current?.id ? 'page' : undefined}
                        onClick={onPick}
                      >
                        {done.has(page.id) ? <CircleCheck data-tone="ok" role="img" aria-label="Done:" /> : <Circle />}
                        <Phrase text={page.title} />
                      </a>
                    </li>
                  ))}
                </ol>
              </div>
            ),
        )}
      </div>
    </>
  )
}
