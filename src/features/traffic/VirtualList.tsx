import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react'
import './virtual-list.css'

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
  // oxlint-disable-next-line react/incompatible-library -- the rule protects React Compiler, which is not used
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
  })
  const items = list.getVirtualItems()
  const height = list.getTotalSize()
  const viewHeight = list.scrollRect?.height

  // Rows are sized in rem, so their height in pixels changes with the type size.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry?.contentRect.height && setRowHeight(entry.contentRect.height),
    )
    if (ruler.current) observer.observe(ruler.current)
    return () => observer.disconnect()
  }, [])
  useLayoutEffect(() => list.measure(), [list, rowHeight])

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
        aria-activedescendant={items.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget: box }) =>
          setFollowing(box.scrollHeight - box.scrollTop - box.clientHeight < rowHeight / 2)
        }
      >
        <div style={{ height }}>
          {items.map(({ index, start }) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={count}
              style={{ top: start }}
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
