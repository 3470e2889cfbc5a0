import { Circle, CircleCheck } from 'lucide-react'
import { linkTo, pagesOf, COUNTED_PAGES, type Page } from './pages.ts'
import { CHAPTERS } from './course.ts'
import { useProgress } from './progress.ts'
import { Phrase } from './Prose.tsx'

export function ProgressBar() {
  const count = useProgress(({ done }) => COUNTED_PAGES.filter(({ id }) => done.has(id)).length)
  return (
    <p className="row small muted">
      <progress aria-label="Progress" value={count} max={COUNTED_PAGES.length} />
      {count} of {COUNTED_PAGES.length} done, counting each chapter’s questions
    </p>
  )
}

export function Contents({ current, onPick }: { current?: Page; onPick?: () => void }) {
  const { done } = useProgress()
  return (
    <>
      <ProgressBar />
      <div className="contents">
        {CHAPTERS.map((chapter, index) => (
          <div key={chapter.id}>
            <h3>
              {index + 1}. {chapter.title}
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
