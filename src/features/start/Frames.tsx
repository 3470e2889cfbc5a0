import { Dialog } from '../../ui/Dialog.tsx'
import { JsonView } from '../../ui/JsonView.tsx'
import { setReading, useStory } from './store.ts'

/** The chapter's frames so far. The latest exchange is open. */
export default function Frames() {
  const exchanges = useStory((story) => story.exchanges)
  return (
    <Dialog title="The messages on the wire" onClose={() => setReading(false)}>
      <p className="muted">
        MCP messages are JSON-RPC. These have just passed between a real client and server in this tab.
      </p>
      {exchanges.map(({ id, method, subject, request, response }, at) => (
        <details key={id} className="story-exchange" open={at === exchanges.length - 1}>
          <summary>
            <code>{method}</code> {subject}
          </summary>
          <h3>Host to server</h3>
          <JsonView frame text={request.text} mark="params.arguments" />
          <h3>Server to host</h3>
          {response && <JsonView frame text={response.text} />}
        </details>
      ))}
    </Dialog>
  )
}
