import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { resetDatabase, useLessonTables, usePostgres } from '../features/database/store.ts'
import { NewVersion } from '../features/offline/NewVersion.tsx'
import { dismissProblem, useRoute } from '../features/router/router.ts'
import { LABELS } from '../ui/labels.ts'

export function Banners() {
  const advice = usePostgres(({ status }) => status.is === 'failed' && status.advice)
  // The start page's story runs on the original data, whatever the visitor has done to theirs.
  const onStart = useRoute((route) => route.view === 'start')
  const inLesson = useLessonTables((count) => count > 0)
  const changed = usePostgres((postgres) => postgres.changed) && !onStart && !inLesson
  const problem = useRoute((route) => route.problem)
  return (
    <>
      <NewVersion />
      {advice && (
        <Banner tone="danger" action="Retry" onAction={resetDatabase}>
          {advice}
        </Banner>
      )}
      {changed && (
        <Banner tone="warn" action={LABELS.restoreData} onAction={resetDatabase}>
          <strong>The data has changed.</strong> SQL got past the naive server’s read-only transaction. Every server
          shares this database, so the domain tools may be broken too.
        </Banner>
      )}
      {problem && (
        <Banner tone="warn" action="Dismiss" onAction={dismissProblem}>
          <strong>This link could not be opened.</strong> {problem}
        </Banner>
      )}
    </>
  )
}

function Banner(props: { tone: string; action: string; onAction: () => unknown; children: ReactNode }) {
  return (
    <div className="notice banner" data-tone={props.tone} role="alert">
      <TriangleAlert />
      <p>{props.children}</p>
      <button className="button" onClick={props.onAction}>
        {props.action}
      </button>
    </div>
  )
}
