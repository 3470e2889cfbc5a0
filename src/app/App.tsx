import { useRoute } from '../features/router/router.ts'
import { CourseOffer } from '../features/learn/CourseOffer.tsx'
import { SaveAsTaskDialog } from '../features/tasks/SaveAsTask.tsx'
import { Elicitations } from '../features/connections/Elicitations.tsx'
import { ShareButton } from '../features/share/ShareButton.tsx'
import { Banners } from './Banners.tsx'
import { Boundary } from '../ui/Boundary.tsx'
import { UnthrottledSuspense } from '../ui/lazy.tsx'
import { Credits } from '../features/page/Credits.tsx'
import { Main } from '../features/page/Main.tsx'
import { PostgresStatus, ResetButton } from '../features/database/PostgresStatus.tsx'
import { StartPage } from './StartPage.tsx'
import { Masthead } from './Masthead.tsx'
import { VIEWS } from './views.ts'
import './shell.css'

/** `firstScreen` is the start page as index.html holds it. */
export function App({ firstScreen }: { firstScreen: Element | null }) {
  const current = useRoute((route) => route.view)
  return (
    <div className="app">
      <Masthead current={current}>
        {current !== 'start' && (
          <>
            <CourseOffer />
            <PostgresStatus />
            <ResetButton />
            <ShareButton />
          </>
        )}
      </Masthead>
      <Main name={VIEWS.find(({ id }) => id === current)?.label ?? 'Start'}>
        <Boundary name="A notice">
          <Banners />
        </Boundary>
        {current === 'start' && <StartPage prerendered={firstScreen} />}
        {VIEWS.filter(({ id }) => id === current).map(({ id, label, View }) => (
          <Boundary key={id} name={label}>
            <UnthrottledSuspense fallback={<p className="empty">Loading {label}…</p>}>
              <View />
            </UnthrottledSuspense>
          </Boundary>
        ))}
      </Main>
      <Boundary name="The footer">
        <Credits />
      </Boundary>
      <Elicitations />
      <SaveAsTaskDialog />
    </div>
  )
}
