import { KeyRound } from 'lucide-react'
import { useId } from 'react'
import type { Hop, Party, SignInStep } from '../../playground/oauth/steps.ts'
import type { StoryId } from '../../playground/oauth/stories.ts'
import { serverLabel } from '../../servers/registry.ts'
import { Glyph, type Kind } from '../diagram/glyphs.tsx'
import './picture.css'

/** Positions are in percent, so that the words keep their size on a phone. */
const PARTIES: Record<Party, { x: number; y: number; glyph: Kind; name: string; server?: string }> = {
  user: { x: 9, y: 25, glyph: 'person', name: 'You' },
  client: { x: 9, y: 59, glyph: 'host', name: 'Client' },
  auth: { x: 77, y: 25, glyph: 'server', name: 'Authorization server' },
  monsters: { x: 77, y: 59, glyph: 'server', name: serverLabel('monsters'), server: 'monsters' },
  weather: { x: 43, y: 82, glyph: 'server', name: serverLabel('weather'), server: 'weather' },
  gateway: { x: 43, y: 82, glyph: 'server', name: serverLabel('gateway'), server: 'gateway' },
}

type Link = [Party, Party]

const LINKS: Link[] = [
  ['user', 'client'],
  ['user', 'auth'],
  ['client', 'auth'],
  ['client', 'monsters'],
]
const MORE_LINKS: Partial<Record<StoryId, Link[]>> = {
  audience: [['client', 'weather']],
  passthrough: [
    ['client', 'gateway'],
    ['gateway', 'monsters'],
  ],
}

/** On a phone, such a line has room for only one word. */
const isShort = (from: Party, to: Party) => Math.abs(PARTIES[from].x - PARTIES[to].x) < 50

function along([from, to]: Link, part: number) {
  const [a, b] = [PARTIES[from], PARTIES[to]]
  return { left: `${a.x + (b.x - a.x) * part}%`, top: `${a.y + (b.y - a.y) * part}%` }
}

function Line({ link, start = 0, end = 1, arrow }: { link: Link; start?: number; end?: number; arrow?: string }) {
  const [a, b] = [along(link, start), along(link, end)]
  return <line x1={a.left} y1={a.top} x2={b.left} y2={b.top} markerEnd={arrow} />
}

function LitLine({ from, to, failed }: Hop) {
  const id = useId()
  return (
    <g data-tone={failed ? 'danger' : 'accent'}>
      <marker id={id} viewBox="0 0 4 4" refX="2" refY="2" markerWidth="4" markerHeight="4" orient="auto">
        <path d="M0 0 4 2 0 4z" />
      </marker>
      <Line link={[from, to]} end={isShort(from, to) ? 0.6 : 0.76} arrow={`url(#${id})`} />
    </g>
  )
}

function HopLabel({ from, to, label, outcome, failed }: Hop) {
  const side = PARTIES[from].x === PARTIES[to].x ? 'right' : from === 'client' && to === 'auth' ? 'below' : 'above'
  return (
    <span className="badge" data-tone={failed ? 'danger' : 'accent'} data-side={side} style={along([from, to], 0.45)}>
      {isShort(from, to) ? (outcome ?? label) : [label, outcome].filter(Boolean).join(' · ')}
    </span>
  )
}

export function Picture({ story, step }: { story: StoryId; step?: SignInStep }) {
  const links = [...LINKS, ...(MORE_LINKS[story] ?? [])]
  const { hops = [], claims } = step ?? {}
  const lit = hops.flatMap(({ from, to }) => [from, to])
  return (
    <figure className="oauth-picture">
      <div className="oauth-map" aria-hidden>
        <svg>
          {links.map((link) => (
            <Line key={link.join()} link={link} />
          ))}
          {hops.map((hop) => (
            <LitLine key={hop.from + hop.to} {...hop} />
          ))}
        </svg>
        {[...new Set(links.flat())].map((party) => {
          const { x, y, glyph, name, server } = PARTIES[party]
          return (
            <div
              key={party}
              className="oauth-party"
              data-server={server}
              data-party={party}
              data-lit={lit.includes(party)}
              style={{ left: `${x}%`, top: `${y}%` }}
            >
              <Glyph kind={glyph} />
              <b>
                {name}
                {party === 'auth' && <small>made for teaching</small>}
              </b>
            </div>
          )
        })}
        {hops.map((hop) => (
          <HopLabel key={hop.from + hop.to} {...hop} />
        ))}
      </div>
      <figcaption className="small" data-holds={Boolean(claims)}>
        <KeyRound aria-hidden />
        {claims ? `Token for ${new URL(String(claims.aud)).host}: ${String(claims.scope)}` : 'The client has no token'}
      </figcaption>
    </figure>
  )
}
