import { useState } from 'react'
import type { Reply } from '../../../host/request.ts'
import { JsonView } from '../../../ui/JsonView.tsx'
import { Block, Contents } from './Blocks.tsx'
import { TruncatedList } from '../../../ui/Truncated.tsx'
import { FailureView, ToolError } from './Errors.tsx'
import { Structured } from './Structured.tsx'

export function ReplyView({ reply }: { reply: Reply }) {
  if (!('result' in reply)) return <FailureView failure={reply} />
  return (
    <>
      <Answer reply={reply} />
      <Raw label={reply.is === 'tool' ? 'Raw content blocks' : 'Raw JSON'} value={reply.result} />
    </>
  )
}

function Answer({ reply }: { reply: Extract<Reply, { result: unknown }> }) {
  if (reply.is === 'resource')
    return <TruncatedList items={reply.result.contents}>{(contents) => <Contents contents={contents} />}</TruncatedList>

  if (reply.is === 'prompt')
    return (
      <TruncatedList items={reply.result.messages}>
        {({ role, content }) => (
          <div className="prompt-message">
            <span className="badge" data-tone="accent">
              {role}
            </span>
            <Block block={content} />
          </div>
        )}
      </TruncatedList>
    )

  const { content, structuredContent, isError } = reply.result
  if (isError) return <ToolError result={reply.result} />
  if (structuredContent === undefined && content.length === 0)
    return <p className="muted">The tool returned no content.</p>
  // Beside structured content, a text block of JSON is its copy for older clients.
  const blocks = content.filter((block) => !(structuredContent && block.type === 'text' && /^\s*[{[]/.test(block.text)))
  return (
    <>
      {structuredContent !== undefined && <Structured value={structuredContent} />}
      <TruncatedList items={blocks}>{(block) => <Block block={block} />}</TruncatedList>
    </>
  )
}

function Raw({ label, value }: { label: string; value: unknown }) {
  const [open, setOpen] = useState(false)
  return (
    <details className="raw" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <JsonView text={JSON.stringify(value)} />}
    </details>
  )
}
