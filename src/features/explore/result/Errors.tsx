import type { CallToolResult } from '@modelcontextprotocol/client'
import type { ReactNode } from 'react'
import { knowsDemoCallers, serverInfo } from '../../../servers/registry.ts'
import type { Failure } from '../../../host/request.ts'
import { call } from '../calls.ts'
import { open, useExplore } from '../store.ts'
import { toolErrorDetails, UNKNOWN_TOOL } from '../../../host/primitives.ts'
import { SwitchCaller } from '../../connections/Callers.tsx'
import { Block } from './Blocks.tsx'
import { TruncatedList, TruncatedText } from '../../../ui/Truncated.tsx'
import { NextCalls } from './NextCalls.tsx'
import { Value } from './Value.tsx'

const CODES: Record<number, string> = {
  [-32700]: 'Parse error',
  [-32600]: 'Invalid request',
  [-32601]: 'Method not found',
  [-32602]: 'Invalid params',
  [-32603]: 'Internal error',
  [-32002]: 'Resource not found',
}

function showProtocolError() {
  open({ tool: UNKNOWN_TOOL.name })
  void call()
}

export function ToolError({ result }: { result: CallToolResult }) {
  const { code, next, retryAfterMs } = toolErrorDetails(result)
  const knowsCallers = useExplore((state) => knowsDemoCallers(serverInfo(state.selected)))
  const said = result.content.find((block) => block.type === 'text')?.text ?? ''
  return (
    <>
      <div className="notice failure" data-tone="warn">
        {typeof code === 'string' && !said.startsWith(code) && (
          <code className="failure-code">{code.slice(0, 80)}</code>
        )}
        <TruncatedList items={result.content}>{(block) => <Block block={block} />}</TruncatedList>
        <Value value={result.structuredContent} />
        {typeof retryAfterMs === 'number' && !said.includes('Try again') && (
          <p>Try again in {Math.ceil(retryAfterMs / 1000)} s.</p>
        )}
      </div>
      {knowsCallers && (code === 'forbidden' || code === 'unauthenticated') && <SwitchCaller />}
      <NextCalls next={next} />
      <p className="muted small">
        The server understood the call, but could not or would not do it. That comes back as an ordinary result with{' '}
        <code>isError</code>, so a model can read the reason and try something else.
      </p>
      <button className="button chip more" onClick={showProtocolError}>
        See the other kind of error
      </button>
    </>
  )
}

export function FailureView({ failure }: { failure: Failure }) {
  switch (failure.is) {
    case 'protocol-error':
      return (
        <Rejection code={`${failure.code} ${CODES[failure.code] ?? ''}`} message={failure.message} data={failure.data}>
          The server rejected the request itself, so the reply has a JSON-RPC <code>error</code> and no result. The host
          has to deal with it: a model may never see it.
        </Rejection>
      )
    case 'http-error':
      return (
        <Rejection code={`HTTP ${failure.status}`} message={failure.message} data={failure.data}>
          {failure.status < 500
            ? 'The request was turned away at the transport, before any tool saw it.'
            : 'The server, or a proxy in front of it, failed. The tool may or may not have run.'}{' '}
          Traffic has the headers.
        </Rejection>
      )
    case 'failed':
      return (
        <Rejection message={failure.message} data={failure.received}>
          No usable reply came back. Your input is still there, so you can send it again.
        </Rejection>
      )
    case 'cancelled':
      return (
        <p className="notice">
          You stopped this call. The client has given up on the reply, and the next call will work as usual.
        </p>
      )
  }
}

function Rejection(props: { code?: string; message: string; data?: unknown; children: ReactNode }) {
  return (
    <>
      <div className="notice failure rejected" data-tone="danger">
        {props.code && <code className="failure-code">{props.code}</code>}
        <p className="text-block">
          <TruncatedText text={props.message} />
        </p>
        {props.data !== undefined && <Value value={props.data} />}
      </div>
      <p className="muted small">{props.children}</p>
    </>
  )
}
