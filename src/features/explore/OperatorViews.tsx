import { ScrollText } from 'lucide-react'
import { serverInfo } from '../../servers/registry.ts'
import { playground } from '../engines.ts'
import { showLogsOf } from '../traffic/logs/store.ts'
import { Outbox } from './Outbox.tsx'

/** What the expeditions server and the gateway keep, which no client sees. */
export default function OperatorViews({ server }: { server: string }) {
  function showAuditLog() {
    showLogsOf(server)
    document.querySelector('.traffic')?.scrollIntoView({ block: 'nearest' })
  }
  return (
    <div className="row">
      {serverInfo(server).behind && (
        <button className="button chip" onClick={showAuditLog}>
          <ScrollText aria-hidden /> Audit log
        </button>
      )}
      <Outbox outbox={playground.outbox} />
    </div>
  )
}
