import { useState } from 'react'
import './description.css'

/** A server's description, with its line breaks. A long one is folded, so that the form under it stays in sight. */
export function Description({ text = '' }: { text?: string }) {
  const [open, setOpen] = useState(false)
  const long = text.length > 600 || text.trim().split('\n').length > 4
  if (!text) return null
  return (
    <div className="description">
      <p data-folded={(long && !open) || undefined}>{text.trim()}</p>
      {long && (
        <button type="button" className="button chip" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Fold the description' : 'Show the whole description'}
        </button>
      )}
    </div>
  )
}
