import './bar.css'

/** Pictures a figure that stands beside it, in the colour of its server. */
export function Bar({ value, of }: { value: number; of: number }) {
  return (
    <span className="bar">
      <span style={{ width: `${of > 0 ? (100 * value) / of : 0}%` }} />
    </span>
  )
}
