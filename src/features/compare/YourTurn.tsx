import { Eye, Plus, X } from 'lucide-react'
import { useState } from 'react'
import { ANSWER_TOOL } from '../../host/agent/answer.ts'
import type { Context } from '../../host/agent/model.ts'
import { turnDraftOf, editTurnDraft, queueCall, sendCalls, useTurnDrafts } from './manual-model.ts'
import { Description } from '../../ui/Description.tsx'
import { ArgsEditor } from '../../ui/form/ArgsEditor.tsx'
import { initialArgs } from '../../ui/form/initial-args.ts'
import { readArgs } from '../../ui/form/read-args.ts'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { CallText } from '../transcript/Calls.tsx'
import { ContextDialog } from '../transcript/ContextDialog.tsx'
import { LABELS } from '../../ui/labels.ts'
import { YourAnswer } from './YourAnswer.tsx'
import './your-turn.css'

/** Built from the context alone, with no examples or completions: a model gets none either. */
export default function YourTurn({ lane, context, turn }: { lane: number; context: Context; turn: number }) {
  const { tool: chosen, drafts, queue } = useTurnDrafts((all) => turnDraftOf(lane, all))
  const [problem, setProblem] = useState<string>()
  const [looking, setLooking] = useState(false)
  // The answer tool has a control of its own.
  const tools = context.tools.filter(({ name }) => name !== ANSWER_TOOL.name)
  const tool = tools.find(({ name }) => name === chosen) ?? tools[0]
  const textIn = (from: typeof drafts) => (tool && from[tool.name]) ?? initialArgs(tool?.inputSchema)

  function add() {
    // Read from the store, which may be a keystroke ahead of this render.
    const read = readArgs(textIn(turnDraftOf(lane).drafts))
    setProblem(read.is === 'ok' ? undefined : read.message)
    if (read.is === 'ok' && tool) queueCall(lane, tool.name, read.args)
    return read.is === 'ok'
  }

  function send() {
    if (queue.length > 0 || add()) sendCalls(lane)
  }

  return (
    <div className="your-turn" role="group" aria-label="Your turn">
      <div className="row">
        <strong>Your turn</strong>
        <select
          aria-label="Tool"
          value={tool?.name}
          onChange={({ target }) => editTurnDraft(lane, { tool: target.value })}
        >
          {tools.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button className="button quiet small push" onClick={() => setLooking(true)}>
          <Eye />
          All that you know
        </button>
      </div>
      <details>
        <summary>{LABELS.systemPrompt}</summary>
        <pre>{context.system}</pre>
      </details>
      {tool && (
        <>
          <Description key={tool.name} text={tool.description} />
          <ArgsEditor
            key={tool.name}
            mode="form"
            schema={tool.inputSchema}
            text={textIn(drafts)}
            onChange={(text) => editTurnDraft(lane, { drafts: { ...turnDraftOf(lane).drafts, [tool.name]: text } })}
            onSubmit={send}
          />
        </>
      )}
      {problem && (
        <p className="notice" data-tone="danger" role="alert">
          <strong>Nothing was asked.</strong> {problem}
        </p>
      )}
      {queue.map((call) => (
        <div key={call.id} className="queued">
          <CallText call={call} />
          <IconButton
            icon={X}
            label={`Remove ${call.name}`}
            onClick={() => editTurnDraft(lane, { queue: queue.filter((other) => other !== call) })}
          />
        </div>
      ))}
      <div className="row">
        <button className="button primary" disabled={!tool} onClick={send}>
          {queue.length > 0 ? `Ask for ${formatCount(queue.length, 'queued call')}` : LABELS.askForCall}
        </button>
        <button className="button" title="Ask for several calls in one turn" disabled={!tool} onClick={add}>
          <Plus />
          Queue it
        </button>
      </div>
      <YourAnswer lane={lane} />
      {looking && <ContextDialog context={context} turn={turn} onClose={() => setLooking(false)} />}
    </div>
  )
}
