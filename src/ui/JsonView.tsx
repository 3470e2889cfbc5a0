import { Download } from 'lucide-react'
import { memo, useContext, useDeferredValue, useMemo, useState, type ReactNode } from 'react'
import { download } from './download.ts'
import { FIELD_NOTES } from './field-notes.ts'
import { formatBytes } from './format.ts'
import { joinVersionAndId, linesOf, metaLines, versionAndIdFirst } from './frame-layout.ts'
import { isJson, type JsonLine, jsonLines } from './json-lines.ts'
import { NamedControls } from './named-controls.ts'
import './json-view.css'

const PREVIEW = { lines: 4000, characters: 150_000 }
/** Lines are painted in blocks: the first at once, the rest afterwards, and laid out only when scrolled to. */
const BLOCK = 24

interface Props {
  text: string
  /** The text is a JSON-RPC frame, whose version and id are shown first. */
  frame?: boolean
  /** Folds the frame's `_meta`, unless the open lesson names it. */
  foldsMeta?: boolean
  /** Adds an explanation to each known field of a JSON-RPC message. */
  explain?: boolean
  /** The path of a field to highlight, such as `params.arguments`. */
  mark?: string
  /** The file name under which a text too long to show is downloaded. */
  name?: string
}

export const JsonView = memo(function JsonView(props: Props) {
  const { text, frame = false, foldsMeta = false, explain = false, mark, name = 'data.json' } = props
  const settled = useDeferredValue(text, '') === text
  const { lines, cut } = useMemo(() => {
    const shown = preview(frame ? versionAndIdFirst(text) : text, settled ? PREVIEW.lines : BLOCK)
    return frame && !explain ? { ...shown, lines: joinVersionAndId(shown.lines) } : shown
  }, [text, frame, explain, settled])
  const size = useMemo(() => (cut && settled ? new Blob([text]).size : 0), [text, cut, settled])
  const marked = mark
    ? linesOf(
        lines,
        lines.find(({ path }) => path === mark),
      )
    : []

  const [folded, setFolded] = useState(!useContext(NamedControls).includes('meta'))
  const [meta, ...inMeta] = foldsMeta ? metaLines(lines) : []
  const shown = meta && folded ? lines.toSpliced(lines.indexOf(meta) + 1, inMeta.length) : lines
  const closing = inMeta.find(({ depth }) => depth === meta?.depth)?.tokens.map(({ text }) => text)
  const fold = (
    <>
      <button className="json-fold" aria-expanded={!folded} onClick={() => setFolded(!folded)}>
        {folded ? 'Folded. Show' : 'Fold'}
        <span className="visually-hidden"> _meta</span>
      </button>
      {folded && closing}
    </>
  )
  const blocks = Array.from({ length: Math.ceil(shown.length / BLOCK) }, (_, n) =>
    shown.slice(n * BLOCK, (n + 1) * BLOCK),
  )

  return (
    <div className="json">
      {size > 0 && (
        <p className="notice row" data-tone="warn">
          Only the start of {formatBytes(size)} is shown.
          <button type="button" className="button chip" onClick={() => download(name, text)}>
            <Download aria-hidden /> Download all
          </button>
        </p>
      )}
      {blocks.map((block, n) => (
        <div key={n} className="json-block">
          {block.map((line, index) => (
            <Line
              key={index}
              line={line}
              marked={marked.includes(line)}
              note={explain ? FIELD_NOTES.get(line.path ?? '') : undefined}
            >
              {line === meta && fold}
            </Line>
          ))}
        </div>
      ))}
    </div>
  )
})

interface LineProps {
  line: JsonLine
  marked: boolean
  note?: string
  children: ReactNode
}

function Line({ line, marked, note, children }: LineProps) {
  return (
    <div
      className={line.embedded ? 'json-embedded' : undefined}
      data-marked={marked || undefined}
      style={{ paddingLeft: `${Math.min(line.depth, 14) * 1.25}ch` }}
    >
      {line.tokens.map(({ kind, text }, index) =>
        kind === 'mark' ? (
          text
        ) : (
          <span key={index} className={`json-${kind}`}>
            {text}
          </span>
        ),
      )}
      {children}
      {note && <p className="json-note">{note}</p>}
    </div>
  )
}

function preview(text: string, maxLines: number) {
  const plain: JsonLine = { depth: 0, tokens: [{ kind: 'mark', text }], embedded: false }
  const lines: JsonLine[] = []
  // A frame of megabytes is usually one long string, and laying out text is what costs.
  let room = text.length > 1e6 || maxLines === BLOCK ? PREVIEW.characters / 10 : PREVIEW.characters
  for (const line of isJson(text) ? jsonLines(text) : [plain]) {
    if (lines.length === maxLines) return { lines, cut: true }
    lines.push(line)
    for (const [index, token] of line.tokens.entries()) {
      room -= token.text.length
      if (room >= 0) continue
      line.tokens.splice(index, Infinity, { ...token, text: `${token.text.slice(0, room)}…` })
      return { lines, cut: true }
    }
  }
  return { lines, cut: false }
}
