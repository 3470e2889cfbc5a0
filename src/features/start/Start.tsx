import { Compass, GraduationCap, Presentation } from 'lucide-react'
import { savedBookmark } from '../learn/progress.ts'
import { formatLink } from '../router/link.ts'
import { useStory } from './store.ts'
import { Story } from './Story.tsx'
import './start.css'

const DOORS = [
  { view: 'learn', title: 'Learn', Icon: GraduationCap, text: 'Design a safe server, in short lessons.' },
  { view: 'explore', title: 'Explore', Icon: Compass, text: 'Call the tools yourself, and see every message.' },
  { view: 'present', title: 'Present', Icon: Presentation, text: 'Show this to a room, live in ten minutes.' },
]

/** The page at the bare address. The build also renders it into index.html, so it shows before any script has come. */
export function Start() {
  const finished = useStory((story) => story.finished)
  const lesson = savedBookmark()
  return (
    <div className="start">
      <header>
        <h2>What happens when an AI gets your database?</h2>
        <p>
          The <strong>Model Context Protocol (MCP)</strong> connects AI apps to tools and data, and the design of the
          server decides what can go wrong.
        </p>
      </header>
      <Story />
      {finished ? (
        <Doors />
      ) : (
        lesson && (
          <a className="start-resume" href={formatLink({ view: 'learn', params: { lesson } })}>
            Welcome back. Continue the course where you left off
          </a>
        )
      )}
    </div>
  )
}

function Doors() {
  return (
    <section className="start-end" aria-label="Where to go next">
      <nav aria-label="Next steps">
        {DOORS.map(({ view, title, Icon, text }) => (
          <a key={view} href={`#/${view}`}>
            <Icon aria-hidden /> <strong>{title}</strong> <span>{text}</span>
          </a>
        ))}
      </nav>
      <p>
        <strong>Generic SQL is still the right choice</strong> when you can’t foresee the questions, and whoever asks may
        read all the data.
      </p>
    </section>
  )
}
