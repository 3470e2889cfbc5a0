import { memo, useId } from 'react'
import { serverInfo } from '../../servers/registry.ts'
import type { TransportKind } from '../../host/exchange.ts'
import { type Pulse, PULSE_MS, useActivity } from './activity.ts'
import './diagram.css'

const ABOUT = {
  Host: 'The host is the application that a person uses, here this page: it talks to the model and decides what may run.',
  Client: 'A client lives inside the host and speaks MCP to exactly one server.',
  'in-memory':
    'The transport carries JSON-RPC frames, here from one object in this page to another (the pulses are slowed down).',
  HTTP: 'The transport carries JSON-RPC frames, here as Streamable HTTP requests and event streams (the pulses are slowed down).',
  Server: 'The server offers tools, resources and prompts, and sees only what the client sends it.',
  Postgres: 'A real PostgreSQL runs in this tab; the server speaks SQL to it, and that is no part of MCP.',
}

export const LiveDiagram = memo(function LiveDiagram({
  server,
  transport,
}: {
  server: string
  transport: TransportKind
}) {
  const { pulse, beat, waiting, querying } = useActivity(server)
  const onWire = pulse?.hop === 'transport' ? pulse : undefined
  const inPostgres = pulse?.hop === 'postgres' ? pulse : undefined
  const wireLit = Boolean(onWire ?? waiting)
  const { usesPostgres = false } = serverInfo(server)
  const postgresLit = usesPostgres && Boolean(inPostgres ?? querying)
  const caption = onWire ? (onWire.from === 'client' ? `${onWire.label} →` : `← ${onWire.label}`) : waiting

  return (
    <div className="diagram" role="group" aria-label="Live diagram" data-server={server}>
      <Node name="Host" lit={false} />
      <span className="diagram-link" data-lit={wireLit} />
      <Node name="Client" lit={wireLit} />
      <span className="diagram-wire" data-lit={wireLit}>
        <Node name={transport === 'http' ? 'HTTP' : 'in-memory'} lit={wireLit} caption={caption} />
        {onWire && <Dot key={beat} pulse={onWire} />}
      </span>
      <Node name="Server" lit={wireLit || postgresLit} />
      {usesPostgres && (
        <>
          <span className="diagram-link" data-lit={postgresLit}>
            {inPostgres && <Dot key={beat} pulse={inPostgres} />}
          </span>
          <Node name="Postgres" lit={postgresLit} />
        </>
      )}
    </div>
  )
})

function Node({ name, lit, caption }: { name: keyof typeof ABOUT; lit: boolean; caption?: string }) {
  const id = useId()
  return (
    <>
      <button type="button" className="diagram-node" data-lit={lit} title={ABOUT[name]} popoverTarget={id}>
        {caption ?? name}
      </button>
      <span id={id} className="diagram-about" popover="auto">
        {ABOUT[name]}
      </span>
    </>
  )
}

function Dot({ pulse }: { pulse: Pulse }) {
  return <span className="diagram-pulse" data-from={pulse.from} style={{ animationDuration: `${PULSE_MS}ms` }} />
}
