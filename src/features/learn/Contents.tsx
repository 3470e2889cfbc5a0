import { Circle, CircleCheck } from 'lucide-react'
import { linkTo, pagesOf, TO_DO, type Page } from './pages.ts'
import { CHAPTERS } from './course.ts'
import { useProgress } from './progress.ts'
import { Phrase } from './Prose.tsx'

export function Tally() {
  const count = useProgress(({ done }) => TO_DO.filter(({ id }) => done.has(id)).length)
  return (
    <p className="row small muted">
      <progress aria-label="Progress" value={count} max={TO_DO.length} />
      {count} of {TO_DO.length} done, counting each chapter’s questions
    </p>
  )
}

export function Contents({ current, onPick }: { current?: Page; onPick?: () => void }) {
  const { done } = useProgress()
  return (
    <>
      <Tally />
      <div className="contents">
        {CHAPTERS.map((chapter, place) => (
          <div key={chapter.id}>
            <h3>
              {place + 1}. {chapter.title}
            </h3>
            <ol>
              {pagesOf(chapter).map((page) => (
                <li key={page.id}>
                  <a href={linkTo(page)} aria-current={page.id === current?.id ? 'page' : undefined} onClick={onPick}>
                    {done.has(page.id) ? <CircleCheck data-tone="ok" role="img" aria-label="Done:" /> : <Circle />}
                    <Phrase text={page.title} />
                  </a>
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
    </>
  )
}
