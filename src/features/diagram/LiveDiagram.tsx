import { memo } from 'react'
import { serverInfo } from '../../servers/registry.ts'
import type { TransportKind } from '../../host/exchange.ts'
import { PULSE_MS, useActivity } from './activity.ts'
import { Drawing, type Stop } from './Drawing.tsx'
import { useLostTables } from './lost-tables.ts'

const ABOUT = {
  Host: 'The host is the application that a person uses, here this page: it talks to the model and decides what may run.',
  Client: 'A client lives inside the host and speaks MCP to exactly one server.',
  'in-memory':
    'The transport carries JSON-RPC frames, here from one object in this page to another (the pulses are slowed down).',
  HTTP: 'The transport carries JSON-RPC frames, here as Streamable HTTP requests and event streams (the pulses are slowed down).',
  Server: 'The server offers tools, resources and prompts, and sees only what the client sends it.',
  behind: 'The server last called by the one in the middle, which holds a client for each server behind it.',
  Postgres: 'A real PostgreSQL runs in this tab; the server speaks SQL to it, and that is no part of MCP.',
}

/** The drawing of one connection, which follows its frames as they cross. */
export const LiveDiagram = memo(function LiveDiagram({
  server,
  transport,
}: {
  server: string
  transport: TransportKind
}) {
  const { pulse, beat, waiting, querying, behind } = useActivity(server)
  const onWire = pulse?.hop === 'transport' && !pulse.behind ? pulse : undefined
  const inPostgres = pulse?.hop === 'postgres' ? pulse : undefined
  const wireLit = Boolean(onWire ?? waiting)
  const { usesPostgres = false, label } = serverInfo(server)
  const postgresLit = usesPostgres && Boolean(inPostgres ?? querying)
  const caption = onWire ? (onWire.from === 'client' ? `${onWire.label} →` : `← ${onWire.label}`) : waiting

  const lost = useLostTables().join(', ')
  const wire = transport === 'http' ? 'HTTP' : 'in-memory'

  const stops: Stop[] = [
    { kind: 'host', name: 'Host', about: ABOUT.Host },
    { kind: 'client', name: 'Client', about: ABOUT.Client, lit: wireLit },
    {
      kind: 'server',
      name: behind ? label : 'Server',
      about: ABOUT.Server,
      lit: wireLit || postgresLit,
      wire: { name: caption ?? wire, about: ABOUT[wire], lit: wireLit },
    },
  ]
  if (behind) {
    const lit = Boolean(pulse?.behind)
    stops.push({
      kind: 'server',
      server: behind,
      name: behind,
      about: ABOUT.behind,
      lit,
      wire: { name: '', lit },
    })
  } else if (usesPostgres) {
    const note = lost && <span className="diagram-lost">{lost} gone</span>
    stops.push({ kind: 'database', name: 'Postgres', note, about: ABOUT.Postgres, lit: postgresLit })
  }
  const to = onWire ? 2 : 3
  const packet = pulse && { id: beat, to, back: pulse.from === 'server', ms: PULSE_MS }

  return <Drawing label="Live diagram" size="small" server={server} stops={stops} packet={packet} />
})
