import { Compass, GraduationCap, Presentation } from 'lucide-react'
import { useLayoutEffect } from 'react'
import { savedBookmark } from '../learn/progress.ts'
import { formatLink } from '../router/link.ts'
import { play, useStory } from './store.ts'
import { Story } from './Story.tsx'
import './start.css'

const DOORS = [
  { view: 'learn', title: 'Learn', Icon: GraduationCap, text: 'Design a server, step by step.' },
  { view: 'explore', title: 'Explore', Icon: Compass, text: 'Call the tools yourself.' },
  { view: 'present', title: 'Present', Icon: Presentation, text: 'Give a ten-minute live demo.' },
]

/** The page at the bare address. The build also renders it into index.html, so it shows before any script has come. */
export default function Start() {
  const finished = useStory((story) => story.finished)
  const lesson = savedBookmark()
  useLayoutEffect(playIfPressed, [])
  return (
    <div className="start">
      <header>
        <h2>What happens when an AI gets your database?</h2>
        <p>
          The <strong>Model Context Protocol (MCP)</strong> connects AI apps to your data through a server, and this
          playground teaches you to design a good one.
        </p>
      </header>
      <Story onFinish={goToDoors} />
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

/** A script in index.html notes a press of the button that came before this code did. */
function playIfPressed() {
  if (!document.documentElement.hasAttribute('data-pressed')) return
  document.documentElement.removeAttribute('data-pressed')
  document.querySelector<HTMLElement>('.story-next')?.focus()
  void play('ask')
}

function goToDoors() {
  const doors = document.querySelector('.start-end')
  doors?.querySelector('a')?.focus({ preventScroll: true })
  doors?.scrollIntoView({ block: 'nearest' })
}

function Doors() {
  return (
    <section className="start-end" aria-label="Where to go next">
      <p>
        <strong>Give an AI narrow tools that know who asks.</strong> Choose generic SQL when you can’t foresee the
        questions, and whoever asks may read all the data.
      </p>
      <nav aria-label="Next steps">
        {DOORS.map(({ view, title, Icon, text }) => (
          <a key={view} href={`#/${view}`}>
            <Icon aria-hidden /> <strong>{title}</strong> <span>{text}</span>
          </a>
        ))}
      </nav>
    </section>
  )
}
