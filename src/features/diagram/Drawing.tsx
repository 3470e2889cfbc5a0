import { Fragment, useId, type ReactNode } from 'react'
import { Glyph, type Kind } from './glyphs.tsx'
import './diagram.css'
import './diagram-large.css'

/** Something that a message passes through. */
export interface Stop {
  kind: Kind
  name: string
  /** A few words under the name. */
  note?: ReactNode
  /** Explains the stop when it is pressed. */
  about?: string
  /** Drawn in place of the usual picture. */
  picture?: ReactNode
  lit?: boolean
  /** Gives the stop another server's colour. */
  server?: string
  /** Set if MCP connects the previous stop to this one. Any other link is drawn as a plain line. */
  wire?: { name: string; about?: string; lit?: boolean }
}

/** A message on the link that leads to `stops[to]`, or back from it. */
export interface Packet {
  /** A new id starts the journey again. */
  id: number
  to: number
  back?: boolean
  /** How long the journey takes. Without it, the packet rests halfway. */
  ms?: number
  /** Drawn in place of a dot. */
  content?: ReactNode
}

interface Props {
  label: string
  size: 'small' | 'large'
  /** The server whose colour the drawing takes. */
  server: string
  stops: Stop[]
  packet?: Packet
}

/** A chain of stops with a message on its way. It holds no state, so it can also be rendered at build time. */
export function Drawing({ label, size, server, stops, packet }: Props) {
  return (
    <div className="diagram" role="group" aria-label={label} data-size={size} data-server={server}>
      {stops.map(({ kind, name, note, about, picture, lit = false, wire, server }, at) => (
        <Fragment key={at}>
          {at > 0 && (
            <div
              className={wire ? 'diagram-wire' : 'diagram-link'}
              data-to={kind}
              data-lit={packet?.to === at || wire?.lit}
            >
              {wire && (
                <Explained className="diagram-wire-name" about={wire.about}>
                  {wire.name}
                </Explained>
              )}
              {packet?.to === at && <Travelling key={packet.id} {...packet} />}
            </div>
          )}
          <Explained className="diagram-stop" about={about} data-kind={kind} data-lit={lit} data-server={server}>
            {picture ?? <Glyph kind={kind} />}
            <span className="diagram-name">
              <b>{name}</b> {note && <span>{note}</span>}
            </span>
          </Explained>
        </Fragment>
      ))}
    </div>
  )
}

function Explained({ about, ...props }: { about?: string; className: string; children: ReactNode }) {
  const id = useId()
  if (!about) return <div {...props} />
  return (
    <>
      <button type="button" title={about} popoverTarget={id} {...props} />
      <span id={id} className="diagram-about" popover="auto">
        {about}
      </span>
    </>
  )
}

/** The track is as long as its link, so that transforms alone can move the packet from end to end. */
const Travelling = ({ back, ms, content = <span className="diagram-dot" /> }: Packet) => (
  <div className="diagram-track" data-back={back} style={ms ? { animationDuration: `${ms}ms` } : undefined}>
    <div>{content}</div>
  </div>
)
