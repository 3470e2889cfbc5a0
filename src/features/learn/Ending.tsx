import { linkTo, type Page } from './pages.ts'
import { usePlan } from './plan.ts'
import { PlanNotice } from './PlanNotice.tsx'
import { useProgress } from './progress.ts'
import { formatCount } from '../../ui/format.ts'
import { NewPagesNotice, ProgressBar } from './Contents.tsx'
import { Pager } from './Pager.tsx'
import { Phrase, Prose } from './Prose.tsx'
import { ProgressTransfer } from './ProgressTransfer.tsx'
import { Title } from './Title.tsx'
import { TalkCredit } from './Welcome.tsx'

const TEXT = `An MCP server is an API whose caller guesses. When you design your own:

1. Give each task a narrow, named tool, with the least privilege that does the job.
2. Let the schemas say what may go in and what comes out, and let every error name the next step.
3. Check who calls, what they may see and how often, in the server. Never leave that to the model.
4. Treat whatever a tool returns as data, whoever wrote it.
5. Log each call, and keep tasks and attacks that you run again after every change.
6. Keep your contracts as you grow, and let no server’s failure become another’s.
7. Accept only tokens that were meant for you, and ask the user before anything is destroyed or sent out.

Next, write a server of your own in [Build](#/build), put it through the [design review](#/evals?tab=review), and keep
the [specification](https://modelcontextprotocol.io/specification) at hand.`

export function Ending({ page }: { page: Page }) {
  const { done } = useProgress()
  const { isPlan, pages } = usePlan()
  const left = pages.filter(({ id }) => !done.has(id))
  return (
    <div className="learn-page stack">
      <Title>{left.length === 0 ? `You have finished the ${isPlan ? 'plan' : 'course'}` : page.title}</Title>
      <PlanNotice />
      <NewPagesNotice />
      <ProgressBar />
      {left[0] && (
        <p>
          You have {formatCount(left.length, 'page')} left, starting with{' '}
          <a href={linkTo(left[0])}>
            <Phrase text={left[0].title} />
          </a>
          .
        </p>
      )}
      <Prose text={TEXT} />
      <ProgressTransfer />
      <TalkCredit />
      <Pager page={page} />
    </div>
  )
}
