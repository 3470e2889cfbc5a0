import { useMemo, useState } from 'react'
import { DEFAULT_SERVER, naiveVariantOf, serverInfo, serverLabel } from '../../servers/registry.ts'
import type { Reply } from '../../host/request.ts'
import type { ExploreTarget } from '../../lessons/scene.ts'
import { useCalls } from '../explore/calls.ts'
import { useHost } from '../connections/store.ts'
import { CALLERS } from '../../playground/callers.ts'
import { logs } from '../engines.ts'
import type { Args } from '../../host/primitives.ts'
import { isRecord } from '../../host/json.ts'
import type { Beat } from './demo.ts'
import { lostTables } from './data.ts'
import { exchangesOnStage } from './frames.ts'
import { usePresent } from './store.ts'
import { CallText } from '../transcript/Calls.tsx'
import { LiveDiagram } from '../diagram/LiveDiagram.tsx'
import Burst from '../explore/Burst.tsx'
import { Waterfall } from '../traffic/logs/Waterfall.tsx'
import { formatMs } from '../../ui/format.ts'
import { DataTable } from '../explore/result/DataTable.tsx'
import { ReplyView } from '../explore/result/ReplyView.tsx'
import { verdictOf } from '../explore/result/verdict.ts'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import type { SourceTarget } from '../source/SourceDialog.tsx'
import '../traffic/logs/inside.css'

const SourceDialog = lazyWithRetry(() => import('../source/SourceDialog.tsx'))

function Call({
  spot: { server: selected = DEFAULT_SERVER, naive, caller, transport = 'memory', tool, resource, prompt, args },
}: {
  spot: ExploreTarget
}) {
  const server = (naive && naiveVariantOf(selected)?.id) || selected
  return (
    <section className="panel slide-call" data-server={server} aria-label="Call">
      <div className="slide-band">
        <h2>{serverLabel(server)}</h2>
        {serverInfo(server).takesCaller && <span>as {CALLERS.find(({ token }) => token === caller)?.label}</span>}
        <LiveDiagram server={server} transport={transport} />
      </div>
      <CallText call={{ name: tool ?? resource ?? prompt ?? '', args }} />
    </section>
  )
}

type AnswerBeat = Extract<Beat, { show: 'answer' }>

export function CallAndAnswer(beat: AnswerBeat) {
  const done = usePresent(({ status }) => status === 'done')
  return (
    <>
      <Call spot={beat.spot} />
      {done && <Answer {...beat} />}
    </>
  )
}

function Answer({ spot, columns, whole }: AnswerBeat) {
  // Kept in state, so that later calls by the speaker don't replace this answer.
  const [outcome] = useState(() => useCalls.getState()[spot.server ?? DEFAULT_SERVER]?.outcome)
  const lost = useHost(({ servers }) => spot.naive && lostTables(servers['sql-naive']).join(', '))
  if (!outcome) return null
  const { label, tone, Icon } = verdictOf(outcome.reply)
  return (
    <section className="panel slide-answer" data-tone={tone} aria-label="Answer">
      <h2>
        <Icon /> {label} <span className="small muted">{formatMs(outcome.ms)}</span>
      </h2>
      {whole ? <ReplyView reply={outcome.reply} /> : <AnswerSummary reply={outcome.reply} columns={columns} />}
      {lost && (
        <p className="notice gist" data-tone="danger">
          Gone from the server’s list of tables: {lost}
        </p>
      )}
    </section>
  )
}

/** Shows an error's text, or a domain tool's summary and the columns that the beat is about. */
function AnswerSummary({ reply, columns }: { reply: Reply; columns?: string[] }) {
  if (reply.is !== 'tool') return <ReplyView reply={reply} />
  const { isError, content, structuredContent } = reply.result
  if (isError) return <p className="gist">{content.find((block) => block.type === 'text')?.text}</p>
  const { summary, data } = isRecord(structuredContent) ? structuredContent : ({} as Args)
  if (typeof summary !== 'string') return <ReplyView reply={reply} />
  const items: Args[] = isRecord(data) && Array.isArray(data.items) ? data.items : []
  return (
    <>
      <p className="gist">{summary}</p>
      {columns && (
        <DataTable
          columns={columns.map((name) => ({ name }))}
          rows={items.map((item) => columns.map((name) => item[name]))}
          cell={String}
        />
      )}
    </>
  )
}

export function BurstView({ spot }: { spot: ExploreTarget }) {
  const ask = useMemo(() => ({ kind: 'tool' as const, name: spot.tool ?? '', args: spot.args }), [spot])
  return (
    <>
      <Call spot={spot} />
      <div className="panel slide-burst">
        <Burst ask={ask} />
      </div>
    </>
  )
}

export function Trace() {
  const exchange = exchangesOnStage().find(({ method }) => method === 'tools/call')
  const [source, setSource] = useState<SourceTarget>()
  const [call] = exchange ? logs.of(exchange) : []
  if (!call) return <p className="empty">The call never reached the guards. Press Enter to try again.</p>
  return (
    <section className="panel slide-trace" data-server={call.server} aria-label="Inside the server">
      <Waterfall call={call} onSource={setSource} />
      <p className="small muted">Operator’s view: this never crossed the wire.</p>
      <UnthrottledSuspense>
        {source && <SourceDialog {...source} onClose={() => setSource(undefined)} />}
      </UnthrottledSuspense>
    </section>
  )
}
