import { Presentation } from 'lucide-react'
import { useRoute } from '../features/router/router.ts'
import { CourseOffer } from '../features/learn/CourseOffer.tsx'
import { Elicitations } from '../features/connections/Elicitations.tsx'
import { ShareButton } from '../features/share/ShareButton.tsx'
import { Banners } from './Banners.tsx'
import { Boundary } from '../ui/Boundary.tsx'
import { UnthrottledSuspense } from '../ui/lazy.tsx'
import { Credits } from '../features/page/Credits.tsx'
import { Main, SkipLink } from '../features/page/Main.tsx'
import { PostgresStatus, ResetButton } from '../features/database/PostgresStatus.tsx'
import { VIEWS } from './views.ts'
import './masthead.css'
import './shell.css'

export function App() {
  const current = useRoute((route) => route.view)
  return (
    <div className="app">
      <header className="masthead">
        <SkipLink />
        <h1>
          <img src="icon.svg" alt="" />
          MCP Playground
        </h1>
        <nav aria-label="Views">
          {VIEWS.map(({ id, label }) => (
            <a key={id} href={`#/${id}`} aria-current={id === current ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <CourseOffer />
        <PostgresStatus />
        <ResetButton />
        <ShareButton />
        <a className="button present-link" href="#/present" title="The ten-minute demo, in large type">
          <Presentation />
          <span>Present</span>
        </a>
      </header>
      <Main name={VIEWS.find(({ id }) => id === current)?.label ?? ''}>
        <Boundary name="A notice">
          <Banners />
        </Boundary>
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
    </div>
  )
}
