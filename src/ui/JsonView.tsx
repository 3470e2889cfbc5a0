import { Download } from 'lucide-react'
import { memo, useDeferredValue, useMemo } from 'react'
import { download } from './download.ts'
import { FIELD_NOTES } from './field-notes.ts'
import { formatBytes } from './format.ts'
import { versionAndIdFirst, joinVersionAndId } from './frame-layout.ts'
import { isJson, type JsonLine, jsonLines } from './json-lines.ts'
import './json-view.css'

const PREVIEW = { lines: 4000, characters: 150_000 }
/** Lines are painted in blocks: the first at once, the rest afterwards, and laid out only when scrolled to. */
const BLOCK = 24

interface Props {
  text: string
  /** The text is a JSON-RPC frame, whose version and id are shown first. */
  frame?: boolean
  /** Adds an explanation to each known field of a JSON-RPC message. */
  explain?: boolean
  /** The path of a field to highlight, such as `params.arguments`. */
  mark?: string
  /** The file name under which a text too long to show is downloaded. */
  name?: string
}

export const JsonView = memo(function JsonView(props: Props) {
  const { text, frame = false, explain = false, mark, name = 'data.json' } = props
  const settled = useDeferredValue(text, '') === text
  const { lines, cut } = useMemo(() => {
    const shown = preview(frame ? versionAndIdFirst(text) : text, settled ? PREVIEW.lines : BLOCK)
    return frame && !explain ? { ...shown, lines: joinVersionAndId(shown.lines) } : shown
  }, [text, frame, explain, settled])
  const size = useMemo(() => (cut && settled ? new Blob([text]).size : 0), [text, cut, settled])
  const marked = linesOf(lines, mark)
  const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK) }, (_, n) =>
    lines.slice(n * BLOCK, (n + 1) * BLOCK),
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
            />
          ))}
        </div>
      ))}
    </div>
  )
})

/** The lines that a field spans, including its closing bracket. */
function linesOf(lines: JsonLine[], path?: string) {
  const start = path ? lines.findIndex((line) => line.path === path) : -1
  const first = lines[start]
  if (!first) return []
  const end = lines.findIndex(({ depth }, at) => at > start && depth <= first.depth)
  return lines.slice(start, end > start + 1 ? end + 1 : start + 1)
}

function Line({ line, marked, note }: { line: JsonLine; marked: boolean; note?: string }) {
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
