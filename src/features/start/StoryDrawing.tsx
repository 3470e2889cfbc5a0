import { ArrowLeft, ArrowRight } from 'lucide-react'
import type { Exchange } from '../../host/exchange.ts'
import { usePostgres } from '../database/store.ts'
import { Drawing, type Packet, type Stop } from '../diagram/Drawing.tsx'
import { Tables, type DrawnTable } from '../diagram/Tables.tsx'
import { harmOf, STOPS } from './moments.ts'
import type { Attempt } from './run.ts'
import { DESIGNS } from './script.ts'
import { setReading, useStory, type Story } from './store.ts'

const TABLES = ['monsters', 'flaws', 'sightings']

function stateOf(table: string, { lost, leaked, statements, exchange }: Attempt): DrawnTable['state'] {
  if (lost.includes(table)) return 'gone'
  if (table === 'sightings' && leaked.length > 0) return 'leaked'
  return exchange.status === 'ok' && statements.some((sql) => sql.includes(table)) ? 'read' : undefined
}

/** While the story plays, its message travels. Otherwise the last reply rests on the wire. */
function packetOf({ status, travel, beat, exchanges, effects }: Story): Packet | undefined {
  if (status.is === 'playing' && travel) {
    const { to, back, ms, exchange, harm } = travel
    const content = exchange && <Frame exchange={exchange} reply={back} harm={harm} />
    return { id: beat, to: STOPS.indexOf(to), back, ms, content }
  }
  const last = exchanges.at(-1)
  const harm = effects && harmOf(effects)
  return last && { id: -1, to: STOPS.indexOf('server'), content: <Frame exchange={last} reply harm={harm} /> }
}

export function StoryDrawing() {
  const story = useStory()
  const { chapter, design, effects, restored, status } = story
  const packet = packetOf(story)
  const tables = TABLES.map((name) => ({
    name,
    shared: name === 'sightings',
    state: (effects && stateOf(name, effects)) ?? (restored?.includes(name) ? ('restored' as const) : undefined),
  }))
  const stops: Stop[] = [
    { kind: 'person', name: 'You', note: chapter === 'leak' && 'on a team' },
    { kind: 'model', name: 'Scripted AI', note: 'a stand-in' },
    { kind: 'host', name: 'Host', note: 'your chat app' },
    {
      kind: 'server',
      name: 'MCP server',
      note: DESIGNS[design].label,
      wire: { name: 'MCP' },
    },
    { kind: 'database', name: 'Database', note: <PostgresNote />, picture: <Tables tables={tables} /> },
  ]
  const heading = status.is === 'playing' && packet && stops[packet.back ? packet.to - 1 : packet.to]
  if (heading && heading.kind !== 'database') heading.lit = true
  return <Drawing label="From you to the database" size="large" server={design} stops={stops} packet={packet} />
}

function PostgresNote() {
  const status = usePostgres((postgres) => postgres.status)
  if (status.is !== 'loading' || status.total === 0) return 'real Postgres, in this tab'
  return (
    <>
      <progress aria-label="Postgres download" value={status.received} max={status.total} />{' '}
      {Math.floor((100 * status.received) / status.total)}%
    </>
  )
}

function Frame({ exchange, reply, harm }: { exchange: Exchange; reply?: boolean; harm?: string }) {
  const outcome = exchange.status !== 'ok' ? 'Refused' : exchange.method === 'tools/list' ? 'tools' : 'Success'
  const tone = harm ? 'danger' : reply && exchange.status !== 'ok' ? 'warn' : 'accent'
  const label = reply ? (harm ?? outcome) : exchange.method
  return (
    <button
      className="story-frame"
      data-tone={tone}
      aria-label={`${label}: read the messages`}
      onClick={() => setReading(true)}
    >
      {reply && <ArrowLeft aria-hidden />}
      {label}
      {!reply && <ArrowRight aria-hidden />}
    </button>
  )
}
