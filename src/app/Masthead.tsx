import { Presentation } from 'lucide-react'
import type { ReactNode } from 'react'
import { SkipLink } from '../features/page/Main.tsx'
import { VIEW_LABELS } from '../features/router/views.ts'
import './masthead.css'

export function Masthead({ current, children }: { current: string; children?: ReactNode }) {
  return (
    <header className="masthead">
      <SkipLink />
      <h1>
        <a href={current === 'start' ? undefined : '#/'}>
          <img src="icon.svg" alt="" />
          MCP Playground
        </a>
      </h1>
      <nav aria-label="Views">
        {Object.entries(VIEW_LABELS).map(([id, label]) => (
          <a key={id} href={`#/${id}`} aria-current={id === current ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {children}
      <a className="button present-link" href="#/present" title="The ten-minute demo, in large type">
        <Presentation />
        <span>Present</span>
      </a>
    </header>
  )
}
