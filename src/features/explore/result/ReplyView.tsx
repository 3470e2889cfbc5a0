import { useState } from 'react'
import type { Reply } from '../../../host/request.ts'
import { quoteLongNumbers } from '../../../host/exact-numbers.ts'
import { parseJson, sortedJson } from '../../../host/json.ts'
import { JsonView } from '../../../ui/JsonView.tsx'
import { Block, Contents } from './Blocks.tsx'
import { TruncatedList } from '../../../ui/Truncated.tsx'
import { FailureView, ToolError } from './Errors.tsx'
import { Structured } from './Structured.tsx'

export function ReplyView({ reply }: { reply: Reply }) {
  if (!('result' in reply)) return <FailureView failure={reply} />
  return (
    <>
      {reply.warnings?.map((warning) => (
        <p key={warning} className="notice small" data-tone="warn">
          {warning}
        </p>
      ))}
      <Answer reply={reply} />
      <Raw text={reply.frame ?? JSON.stringify(reply.result)} />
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
  const blocks = content.filter((block) => !(block.type === 'text' && isCopyOf(structuredContent, block.text)))
  return (
    <>
      {structuredContent !== undefined && <Structured value={structuredContent} />}
      <TruncatedList items={blocks}>{(block) => <Block block={block} />}</TruncatedList>
    </>
  )
}

/** A server repeats its structured content as text, for older clients. Any other text says something of its own. */
function isCopyOf(structured: unknown, text: string) {
  if (structured === undefined) return false
  return sortedJson(parseJson(quoteLongNumbers(text) ?? text)) === sortedJson(structured)
}

function Raw({ text }: { text: string }) {
  const [open, setOpen] = useState(false)
  return (
    <details className="raw" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Raw reply</summary>
      {open && <JsonView frame text={text} />}
    </details>
  )
}
