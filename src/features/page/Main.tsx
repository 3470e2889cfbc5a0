import { useEffect, useRef, type ReactNode } from 'react'
import { useRoute } from '../router/router.ts'

/** The page's first view leaves the focus where the browser put it. */
let travelled = false
useRoute.subscribe((route, before) => (travelled ||= route.view !== before.view))

export const PageTitle = ({ name }: { name: string }) => <title>{`${name} · MCP Playground`}</title>

/** A button, since a link to a fragment would be taken for a route. */
export function SkipLink() {
  return (
    <button className="button primary skip-link" onClick={() => document.querySelector('main')?.focus()}>
      Skip to the content
    </button>
  )
}

/** A change of view does what a new page would: it names itself, and starts at its top. */
export function Main({ name, children }: { name: string; children: ReactNode }) {
  const main = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!travelled || main.current?.contains(document.activeElement)) return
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
