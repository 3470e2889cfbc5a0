import { Cable, ChevronDown } from 'lucide-react'
import { useContext, useId, useState } from 'react'
import { REVISIONS } from '../../../host/exchange.ts'
import { CALLERS } from '../../../playground/callers.ts'
import { settingsFor, useHost } from '../../connections/store.ts'
import { LABELS } from '../../../ui/labels.ts'
import { NamedControls } from '../../../ui/named-controls.ts'
import { ConnectionSettings } from './ConnectionSettings.tsx'

const CONTROLS = ['connection', 'caller', 'revision', 'transport', 'inMemory', 'streamableHttp', 'rawFrame']

/** The settings are folded until a link changes one or a lesson names one. Folded, the button lists the unusual ones. */
export function ConnectionMenu({ server }: { server: string }) {
  const id = useId()
  const settings = useHost((host) => host.settings)
  const listed = useHost((host) => host.servers[server])
  const named = useContext(NamedControls).some((control) => CONTROLS.includes(control))
  const changed = settings.revision !== REVISIONS[0] || settings.transport !== 'memory'
  const [state, setState] = useState({ changed, open: named || changed })
  if (changed !== state.changed) setState({ changed, open: state.open || changed })

  const { revision, transport, token } = settingsFor(server, settings)
  // A server at a URL may have settled on another revision.
  const spoken = listed?.is === 'listed' ? listed.line.revision : revision
  const unusual = [
    token && CALLERS.find((caller) => caller.token === token)?.label,
    spoken !== REVISIONS[0] && `MCP ${spoken}`,
    transport === 'http' && 'HTTP',
  ].filter(Boolean)

  return (
    <>
      <button
        className="button quiet small connection-button"
        title="Caller, OAuth, MCP revision, transport and raw frames"
        aria-expanded={state.open}
        aria-controls={state.open ? id : undefined}
        onClick={() => setState({ changed, open: !state.open })}
      >
        <Cable />
        {LABELS.connection}
        {!state.open && unusual.length > 0 && `: ${unusual.join(', ')}`}
        <ChevronDown />
      </button>
      {state.open && <ConnectionSettings id={id} server={server} />}
    </>
  )
}
