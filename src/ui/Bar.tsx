import './bar.css'

/** A bar for the figure shown beside it, in its server's colour. */
export function Bar({ value, of }: { value: number; of: number }) {
  return (
    <span className="bar">
      <span style={{ width: `${of > 0 ? (100 * value) / of : 0}%` }} />
    </span>
  )
}
