import { FIGURE_WIDTH, type Arrow, type Box, type Figure, type Shape } from '../../lessons/figure.ts'
import './figure.css'

const LINE_HEIGHT = 15
/** Between an arrow and the boxes that it joins. */
const GAP = 2

export function FigureView({ figure: { height, shapes }, label }: { figure: Figure; label?: string }) {
  return (
    <svg className="figure" role="img" aria-label={label} viewBox={`0 0 ${FIGURE_WIDTH} ${height}`}>
      {shapes.map((shape, index) => (
        <g key={index} className={`figure-${shape.is}`} data-tone={shape.tone}>
          {draw(shape)}
        </g>
      ))}
    </svg>
  )
}

function draw(shape: Shape) {
  switch (shape.is) {
    case 'box':
      return drawBox(shape)
    case 'arrow':
      return drawArrow(shape)
    case 'line':
      return <path d={`M${shape.from.join()} L${shape.to.join()}`} />
    case 'caption':
      return (
        <text x={shape.x} y={shape.y}>
          {shape.text}
        </text>
      )
  }
}

function drawBox({ x, y, width, height, lines, dashed }: Box) {
  return (
    <>
      <rect
        x={x - width / 2}
        y={y - height / 2}
        width={width}
        height={height}
        rx={Math.min(6, width / 4)}
        data-dashed={dashed}
      />
      {lines.map((text, at) => (
        <text key={at} x={x} y={y + (at - (lines.length - 1) / 2) * LINE_HEIGHT}>
          {text}
        </text>
      ))}
    </>
  )
}

/** Runs along the line between the centres, from edge to edge. Its label is on its left. */
function drawArrow({ from, to, label, shift = 0 }: Arrow) {
  const length = Math.hypot(to.x - from.x, to.y - from.y)
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length]
  const toEdge = ({ width, height }: Box) => Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy)) + GAP
  const [start, end] = [toEdge(from), length - toEdge(to)]
  const at = (along: number, left = 0) => [
    from.x + dx * along + dy * (shift + left),
    from.y + dy * along - dx * (shift + left),
  ]
  const upright = Math.abs(dy) > Math.abs(dx)
  const [x, y] = at((start + end) / 2, upright ? 6 : 10)
  return (
    <>
      <path
        d={`M${at(start).join()} L${at(end).join()} M${at(end - 5, 4).join()} L${at(end).join()} L${at(end - 5, -4).join()}`}
      />
      <text x={x} y={y} textAnchor={upright ? (dy > 0 ? 'start' : 'end') : 'middle'}>
        {label}
      </text>
    </>
  )
}
