import { useEffect, useRef, type ReactNode } from 'react'
import { useRoute } from '../router/router.ts'

/** Until the route's view has changed, the focus stays where the browser put it. */
let viewChanged = false
export const watchViewChanges = () =>
  useRoute.subscribe((route, before) => (viewChanged ||= route.view !== before.view))

export const PageTitle = ({ name }: { name: string }) => <title>{`${name} · MCP Playground`}</title>

/** A button, since a link to a fragment would be taken for a route. */
export function SkipLink() {
  return (
    <button className="button primary skip-link" onClick={() => document.querySelector('main')?.focus()}>
      Skip to the content
    </button>
  )
}

/** On a change of view, sets the title, moves the focus and scrolls to the top, as loading a new page would. */
export function Main({ name, children }: { name: string; children: ReactNode }) {
  const main = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!viewChanged || main.current?.contains(document.activeElement)) return
    main.current?.focus({ preventScroll: true })
    scrollTo(0, 0)
  }, [name])
  return (
    <main ref={main} aria-label={name} tabIndex={-1}>
      <PageTitle name={name} />
      {children}
    </main>
  )
}
