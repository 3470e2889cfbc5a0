import { useId, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import './side-column.css'

/** In percent of the row. CSS also gives each column a least width. */
const [MIN, MAX, STEP] = [10, 60, 2]

interface Props {
  side: 'left' | 'right'
  label: string
  initialWidth: number
  children: ReactNode
}

/** A column that can be dragged wider. A library for this would be 6% of the first download. */
export function SideColumn({ side, label, initialWidth, children }: Props) {
  const id = useId()
  const [width, setWidth] = useState(initialWidth)
  const resize = (percent: number) => setWidth(Math.max(MIN, Math.min(MAX, percent)))

  function drag({ currentTarget, pointerId, clientX }: PointerEvent<HTMLElement>) {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const row = currentTarget.parentElement!.getBoundingClientRect()
    resize((100 * (Math.abs(clientX - row[side]) - currentTarget.offsetWidth / 2)) / row.width)
  }

  function press(event: KeyboardEvent) {
    const right = side === 'left' ? STEP : -STEP
    const next = { ArrowRight: width + right, ArrowLeft: width - right, Home: MIN, End: MAX }[event.key]
    if (next === undefined) return
    event.preventDefault()
    resize(next)
  }

  const splitter = (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-controls={id}
      aria-orientation="vertical"
      aria-valuemin={MIN}
      aria-valuemax={MAX}
      aria-valuenow={Math.round(width)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={press}
      onDoubleClick={() => resize(initialWidth)}
    />
  )
  return (
    <>
      {side === 'right' && splitter}
      <div id={id} className="side-column" data-side={side} style={{ flexBasis: `${width}%` }}>
        {children}
      </div>
      {side === 'left' && splitter}
    </>
  )
}
