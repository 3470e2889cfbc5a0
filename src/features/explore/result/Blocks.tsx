import type { ContentBlock, ReadResourceResult } from '@modelcontextprotocol/client'
import { FileText } from 'lucide-react'
import { followSuggestion } from '../calls.ts'
import { listingOf, serverOf, useExplore } from '../store.ts'
import { resourceAt } from '../../../host/primitives.ts'
import { formatBytes } from '../../../ui/format.ts'
import { isJson } from '../../../ui/json-lines.ts'
import { JsonView } from '../../../ui/JsonView.tsx'
import { TruncatedText } from '../../../ui/Truncated.tsx'

export function Block({ block }: { block: ContentBlock }) {
  const { audience, priority, lastModified } = block.annotations ?? {}
  const notes = [
    audience?.length && `for the ${[...new Set(audience)].join(' and the ')}`,
    priority !== undefined && `priority ${priority}`,
    lastModified && `changed ${lastModified}`,
  ].filter(Boolean)
  return (
    <>
      <Content block={block} />
      {notes.length > 0 && <p className="muted small">Annotated: {notes.join(' · ')}</p>}
    </>
  )
}

function Content({ block }: { block: ContentBlock }) {
  switch (block.type) {
    case 'text':
      return <Text text={block.text} />
    case 'image':
    case 'audio':
      return <Media type={block.mimeType} base64={block.data} label={`The ${block.type} that the server sent`} />
    case 'resource':
      return <Contents contents={block.resource} />
    case 'resource_link':
      return (
        <p className="row">
          <ResourceButton uri={block.uri} />
          <span className="muted small">
            <TruncatedText text={block.description ?? block.name} />
          </span>
        </p>
      )
  }
}

export function Contents({ contents }: { contents: ReadResourceResult['contents'][number] }) {
  const { uri, mimeType } = contents
  return (
    <figure className="contents">
      {'text' in contents ? (
        <Text text={contents.text} />
      ) : (
        <Media type={mimeType} base64={contents.blob} label={uri} />
      )}
      <figcaption className="muted small">
        <TruncatedText text={mimeType ? `${uri} · ${mimeType}` : uri} />
      </figcaption>
    </figure>
  )
}

/** Reads the resource from the server, over MCP and only on a click. The browser never visits the URI. */
export function ResourceButton({ uri }: { uri: string }) {
  function read() {
    const listing = listingOf(serverOf(useExplore.getState()))
    followSuggestion((listing && resourceAt(listing, uri)) ?? { kind: 'resource', name: uri })
  }
  return (
    <button className="button chip suggestion" title="Read this resource" onClick={read}>
      <FileText />
      <span>{uri.slice(0, 200)}</span>
    </button>
  )
}

function Text({ text }: { text: string }) {
  if (/^\s*[{[]/.test(text) && isJson(text)) return <JsonView text={text} />
  return (
    <p className="text-block">
      <TruncatedText text={text} step={8000} />
    </p>
  )
}

/** An SVG in an img element runs no script and loads nothing. */
function Media({ type = 'unknown type', base64, label }: { type?: string; base64: string; label: string }) {
  const [mime, family] = /^(image|audio)\/[\w.+-]+/.exec(type.trim().toLowerCase()) ?? []
  const src = `data:${mime};base64,${base64}`
  if (family === 'image') return <img className="media" src={src} alt={label} />
  if (family === 'audio') return <audio className="media" src={src} aria-label={label} controls />
  return (
    <p className="muted">About {formatBytes(Math.floor(base64.length * 0.75))} of binary data, which has no preview.</p>
  )
}
