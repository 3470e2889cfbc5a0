import { ArrowDown } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react'
import './virtual-list.css'

/** How many rows are drawn beyond each edge of the view. */
const OVERSCAN = 4

interface Props {
  label: string
  count: number
  /** -1 when no row is selected. */
  selected: number
  /** When this changes, the selected row is brought into view. */
  reveal: unknown
  onSelect: (index: number) => void
  /** Called on a click or Enter, for lists in which selecting a row does not open it. */
  onOpen?: (index: number) => void
  row: (index: number) => ReactNode
}

/** A list box that draws only the rows in view, and follows its end until the user scrolls away. */
export function VirtualList({ label, count, selected, reveal, onSelect, onOpen, row }: Props) {
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const ruler = useRef<HTMLDivElement>(null)
  const [rowHeight, setRowHeight] = useState(28)
  const [following, setFollowing] = useState(true)
  const [viewHeight, setViewHeight] = useState(0)
  const [scrollTop, setScrollTop] = useState(0)

  // All rows have the same height.
  const height = count * rowHeight
  const viewTop = Math.min(following ? height : scrollTop, height - viewHeight)
  const first = Math.max(0, Math.floor(viewTop / rowHeight) - OVERSCAN)
  const end = Math.min(count, Math.ceil((viewTop + viewHeight) / rowHeight) + OVERSCAN)
  const drawn = Array.from({ length: end - first }, (_, at) => first + at)

  // Rows are sized in rem, so their height in pixels changes with the type size.
  useLayoutEffect(() => {
    const observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries)
        if (target === scroller.current) setViewHeight(contentRect.height)
        else if (contentRect.height) setRowHeight(contentRect.height)
    })
    for (const { current } of [ruler, scroller]) if (current) observer.observe(current)
    return () => observer.disconnect()
  }, [])

  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: height })
  }, [following, height, viewHeight])

  const revealSelected = useEffectEvent(() => {
    const box = scroller.current
    if (!box || selected < 0) return
    const top = selected * rowHeight
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + rowHeight - box.clientHeight))
  })
  useLayoutEffect(() => revealSelected(), [reveal])

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && selected >= 0) onOpen?.(selected)
    const from = selected < 0 ? count : selected
    const moves: Record<string, number> = {
      ArrowUp: from - 1,
      ArrowDown: from + 1,
      PageUp: from - 10,
      PageDown: from + 10,
      Home: 0,
      End: count,
    }
    const target = moves[event.key]
    if (target === undefined) return
    event.preventDefault()
    onSelect(Math.max(0, Math.min(count - 1, target)))
  }

  return (
    <div className="virtual-list">
      <div ref={ruler} className="virtual-ruler" />
      <div
        ref={scroller}
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={drawn.includes(selected) ? `${id}-${selected}` : undefined}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget: box }) => {
          setScrollTop(box.scrollTop)
          setFollowing(box.scrollHeight - box.scrollTop - box.clientHeight < rowHeight / 2)
        }}
      >
        <div style={{ height }}>
          {drawn.map((index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={count}
              style={{ top: index * rowHeight }}
              onClick={() => {
                onSelect(index)
                onOpen?.(index)
              }}
            >
              {row(index)}
            </div>
          ))}
        </div>
      </div>
      {!following && (
        <button type="button" className="button chip" onClick={() => setFollowing(true)}>
          <ArrowDown aria-hidden /> Newest
        </button>
      )}
    </div>
  )
}
