import { useEffect } from 'react'
import type { Context, Message } from '../../host/agent/model.ts'
import { useTokenizer, ensureTokenizer } from '../models/tokenizer.ts'
import { contextTokens } from '../../evals/score.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { JsonView } from '../../ui/JsonView.tsx'
import './context.css'

export function ContextDialog({ context, turn, onClose }: { context: Context; turn: number; onClose: () => void }) {
  return (
    <Dialog title={`What the model sees on turn ${turn}`} onClose={onClose}>
      <p>A model has no memory and no connection. This is all that it gets, sent whole on every turn.</p>
      <TokenSplit context={context} />
      <h3>Definitions</h3>
      <div className="context-parts">
        <details>
          <summary>System prompt</summary>
          <pre>{context.system}</pre>
        </details>
        {context.tools.map(({ name, description, inputSchema }) => (
          <details key={name}>
            <summary>
              Tool <code>{name}</code>
            </summary>
            <p>{description}</p>
            <JsonView text={JSON.stringify(inputSchema)} />
          </details>
        ))}
      </div>
      <h3>Messages</h3>
      <div className="context-parts">
        {context.messages.flatMap(partsOf).map(([from, text], at) => (
          <details key={at} open>
            <summary>{from}</summary>
            <pre>{text}</pre>
          </details>
        ))}
      </div>
    </Dialog>
  )
}

function partsOf(message: Message): [from: string, text: string][] {
  if (message.role === 'user') return [['User', message.text]]
  if (message.role === 'tool')
    return message.results.map(({ call, text, isError }) => [`${isError ? 'Error' : 'Result'} of ${call.name}`, text])
  const calls = message.calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`)
  return [['Model', [message.text, ...calls].join('\n').trim()]]
}

function TokenSplit({ context }: { context: Context }) {
  const { count, failed } = useTokenizer()
  useEffect(() => void ensureTokenizer(), [])
  if (!count) return <p className="muted">{failed ? 'The tokenizer could not be downloaded.' : 'Counting tokens…'}</p>
  const { definitions, messages } = contextTokens(context, count)
  return (
    <div className="token-split">
      <p className="row">
        <strong>Definitions: {formatCount(definitions, 'token')}</strong>
        <span className="muted small">estimated with cl100k</span>
        <strong>Messages: {formatCount(messages, 'token')}</strong>
      </p>
      <div>
        <span style={{ flex: definitions }} />
        <span style={{ flex: messages }} />
      </div>
    </div>
  )
}
