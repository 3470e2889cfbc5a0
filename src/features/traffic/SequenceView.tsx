import { useMemo, useState } from 'react'
import type { Exchange, Frame } from '../../host/exchange.ts'
import type { ReadonlyWireLog } from '../../host/recording.ts'
import { serverLabel } from '../../servers/registry.ts'
import { summaryOf } from './summary.ts'
import './sequence.css'
import { useTrafficView } from './context.ts'
import { STATUSES } from './status.tsx'
import { VirtualList } from './VirtualList.tsx'

interface Step {
  exchange: Exchange
  frame: Frame
}

/** Draws every frame as an arrow, in the order they were sent, so that overlapping exchanges interleave. */
export default function SequenceView() {
  const { wire, useTraffic, showExchange } = useTrafficView()
  const shown = useTraffic((state) => state.shown)
  const selected = useTraffic((state) => state.selected)
  const steps = useMemo(() => stepsOf(wire, shown.ids), [wire, shown])
  // A server with clients of its own stands in the middle.
  const middle = useMemo(() => new Set(steps.flatMap(({ exchange }) => exchange.client ?? [])), [steps])
  const hopOf = ({ client, server }: Exchange) => (client ? 'second' : middle.has(server) ? 'first' : undefined)
  const [picked, setPicked] = useState<Frame>()
  const open = wire.get(selected ?? 0)
  const current = picked === open?.request ? picked : (open?.response ?? open?.request)

  function select(index: number) {
    setPicked(steps[index]?.frame)
    showExchange(steps[index]?.exchange.id ?? 0)
  }

  return (
    <>
      <div className="sequence-heads">
        <b>Client</b> {middle.size > 0 && <b>{[...middle].map(serverLabel).join(', ')}</b>} <b>Server</b>
      </div>
      <VirtualList
        label="Frames in order"
        count={steps.length}
        selected={steps.findLastIndex(({ frame }) => frame === current)}
        reveal={current}
        onSelect={select}
        row={(index) => steps[index] && <Arrow {...steps[index]} hop={hopOf(steps[index].exchange)} />}
      />
    </>
  )
}

function Arrow({ exchange, frame, hop }: Step & { hop?: 'first' | 'second' }) {
  const isReply = frame === exchange.response
  return (
    <div className="sequence-row" data-server={exchange.server}>
      <span className="muted">{exchange.rpcId !== undefined && `id ${exchange.rpcId}`}</span>
      <span className="sequence-arrow" data-from={frame.from} data-reply={isReply} data-hop={hop}>
        <span className="visually-hidden">
          {' '}
          {hop && `${hop} hop, `}from the {frame.from}:{' '}
        </span>
        <span>
          {isReply ? STATUSES[exchange.status].label : `${exchange.method} ${summaryOf(exchange)}`.slice(0, 200)}
        </span>
      </span>{' '}
      <span className="traffic-server">{exchange.server}</span>
    </div>
  )
}

function stepsOf(wire: ReadonlyWireLog, ids: readonly number[]): Step[] {
  const steps: Step[] = []
  for (const id of ids) {
    const exchange = wire.get(id)
    if (exchange) steps.push({ exchange, frame: exchange.request })
    if (exchange?.response) steps.push({ exchange, frame: exchange.response })
  }
  return steps.sort((a, b) => a.frame.seq - b.frame.seq)
}
