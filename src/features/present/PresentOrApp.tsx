import { type ReactNode } from 'react'
import { usePresenting } from './presenting.ts'
import { keepInAddress, useRoute } from '../router/router.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { PageTitle } from '../page/Main.tsx'

const Present = lazyWithRetry(async () => {
  const [view, link] = await Promise.all([import('./Present.tsx'), import('./link.ts')])
  keepInAddress(link.presentAddress)
  return view
})

/** Shows the slides in place of the app. If the speaker switches to the app during a demo, a bar leads back. */
export function PresentOrApp({ children }: { children: ReactNode }) {
  const onStage = useRoute((route) => route.view === 'present')
  const presenting = usePresenting()
  return (
    <>
      {onStage ? <PageTitle name="Present" /> : children}
      {(onStage || presenting) && (
        <Boundary name="Presenter mode">
          <UnthrottledSuspense fallback={<p className="empty">Loading presenter mode…</p>}>
            <Present onStage={onStage} />
          </UnthrottledSuspense>
        </Boundary>
      )}
    </>
  )
}
