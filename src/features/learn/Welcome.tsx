import { ArrowRight } from 'lucide-react'
import { linkTo, nextToDo, PAGES } from './pages.ts'
import { formatCount } from '../../ui/format.ts'
import { usePlan } from './plan.ts'
import { Planner } from './Planner.tsx'
import { useProgress } from './progress.ts'
import { Contents } from './Contents.tsx'
import { Phrase } from './Prose.tsx'
import { ProgressTransfer } from './ProgressTransfer.tsx'
import { Title } from './Title.tsx'

export const TalkCredit = () => (
  <p className="small muted">
    The first two levels follow Horacio González’s talk{' '}
    <cite>MCP Servers: Good Practices, Design Choices and Consequences</cite> (SnowCamp 2026), brought up to date with
    the specification. The idea of the four levels is from his DevDays 2026 workshop. The words, and any mistakes, are
    this project’s own.
  </p>
)

export function Welcome({ unknown }: { unknown: string }) {
  const { done } = useProgress()
  const { isPlan, pages } = usePlan()
  const lessons = pages.filter(({ is }) => is === 'lesson').length
  const next = nextToDo(done, pages) ?? PAGES.at(-1)
  return (
    <div className="learn-page wide stack">
      {unknown && (
        <p className="notice" data-tone="warn" role="alert">
          There is no lesson called “{unknown.slice(0, 40)}”. Pick one below.
        </p>
      )}
      <Title>Learn to design an MCP server</Title>
      <p className="lead">
        The course takes a server from one that merely works to several behind a gateway and a sign-in.{' '}
        {isPlan ? 'Your plan’s' : 'Its'} {formatCount(lessons, 'short lesson')} {lessons === 1 ? 'runs' : 'run'} in this
        tab, with nothing to install and no API key. Each lesson sets itself up, so start anywhere.
      </p>
      <div className="row">
        <a className="button primary" href={linkTo(next)}>
          {next === pages[0] ? 'Start the course' : <Phrase text={`Continue: ${next?.title}`} />}
          <ArrowRight aria-hidden />
        </a>
      </div>
      <Contents />
      <ProgressTransfer />
      <Planner />
      <TalkCredit />
    </div>
  )
}
