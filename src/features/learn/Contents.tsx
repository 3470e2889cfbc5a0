import { Circle, CircleCheck } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { linkTo, type Page } from './pages.ts'
import type { Chapter } from '../../lessons/course.ts'
import { CHAPTERS } from './course.ts'
import { formatCount } from '../../ui/format.ts'
import { LEVELS } from './levels.ts'
import { newPages } from './new-pages.ts'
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

export function NewPagesNotice() {
  const count = newPages(useProgress().done, usePlan().pages).length
  if (count === 0) return null
  return (
    <p className="notice" data-tone="ok">
      <strong>You have done all of the course’s first edition.</strong> The {formatCount(count, 'page')} left{' '}
      {count === 1 ? 'is' : 'are'} marked New in the contents.
    </p>
  )
}

interface Props {
  current?: Page
  onPick?: () => void
}

export function Contents(props: Props) {
  const { pages } = usePlan()
  const list = useRef<HTMLDivElement>(null)
  useEffect(() => {
    list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'center' })
  }, [])
  const isShown = (chapter: Chapter) => pagesIn(chapter, pages).length > 0
  return (
    <>
      <PlanNotice />
      <NewPagesNotice />
      <ProgressBar />
      <div ref={list} className="levels contents">
        {LEVELS.map(
          ({ title, goal, chapters }, index) =>
            chapters.some(isShown) && (
              <div key={title}>
                <div className="level-head">
                  <h3>
                    <span className="small muted">Level {index + 1}</span> {title}
                  </h3>
                  <p className="small muted">{goal}</p>
                </div>
                {chapters.filter(isShown).map((chapter) => (
                  <ChapterLinks key={chapter.id} chapter={chapter} {...props} />
                ))}
              </div>
            ),
        )}
      </div>
    </>
  )
}

const pagesIn = (chapter: Chapter, pages: Page[]) =>
  pages.filter((page) => 'chapter' in page && page.chapter === chapter)

function ChapterLinks({ chapter, current, onPick }: Props & { chapter: Chapter }) {
  const { done } = useProgress()
  const pages = pagesIn(chapter, usePlan().pages)
  const added = newPages(done, pages)
  return (
    <>
      <h4>
        {CHAPTERS.indexOf(chapter) + 1}. {chapter.title}
      </h4>
      <ol>
        {pages.map((page) => (
          <li key={page.id}>
            <a href={linkTo(page)} aria-current={page.id === current?.id ? 'page' : undefined} onClick={onPick}>
              {done.has(page.id) ? <CircleCheck data-tone="ok" role="img" aria-label="Done:" /> : <Circle />}
              <span>
                <Phrase text={page.title} />{' '}
                {added.includes(page) && (
                  <span className="badge" data-tone="accent">
                    New
                  </span>
                )}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </>
  )
}
