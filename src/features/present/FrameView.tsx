import { useLayoutEffect, useRef } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import type { Exchange, Frame } from '../../host/exchange.ts'
import type { Focus } from './demo.ts'
import { excerpt, focusOf } from './frames.ts'
import { formatBytes } from '../../ui/format.ts'
import { JsonView } from '../../ui/JsonView.tsx'

interface Props {
  exchange: Exchange
  frame: Frame
  focus?: Focus
  place?: string
}

export function FrameView({ exchange, frame, focus = focusOf(exchange, frame), place }: Props) {
  const text = excerpt(frame, focus)
  const box = useLargestFit(text)
  return (
    <section className="panel slide-frame" data-server={exchange.server} aria-label="Frame">
      <div className="slide-band">
        <h2>
          {exchange.client ? serverLabel(exchange.client) : 'Client'} {frame.from === 'client' ? '→' : '←'}{' '}
          {serverLabel(exchange.server)}
        </h2>
        <code>{exchange.method}</code>
        <span className="push small" role="status">
          {place && `${place} · `}Excerpt of {formatBytes(frame.bytes)}
        </span>
      </div>
      <div ref={box} className="slide-json">
        <JsonView text={text} frame mark={focus.mark} />
      </div>
    </section>
  )
}

const SIZES_REM = [1.4, 1.25, 1.1, 1, 0.9, 0.8]

/** The slide scales as a whole, so a size that fits once fits after a resize too. */
function useLargestFit(text: string) {
  const ref = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const box = ref.current
    if (!box) return
    for (const size of SIZES_REM) {
      box.style.fontSize = `${size}rem`
      if (box.scrollHeight <= box.clientHeight) break
    }
  }, [text])
  return ref
}
