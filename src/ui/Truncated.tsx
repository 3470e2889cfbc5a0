import { Fragment, useState, type ReactNode } from 'react'

/** Limits how much of a large result is drawn. Returns the amount to show, and a "Show more" button if any is left. */
export function useShowMore(total: number, step: number, unit: string) {
  const [shown, setShown] = useState(step)
  const left = total - shown
  const more = left > 0 && (
    <button className="button chip more" onClick={() => setShown(shown + Math.max(step, Math.min(shown, step * 20)))}>
      Show more ({left.toLocaleString('en')} {unit} left)
    </button>
  )
  return [shown, more] as const
}

export function TruncatedList<T>({ items, children }: { items: readonly T[]; children: (item: T) => ReactNode }) {
  const [shown, more] = useShowMore(items.length, 30, 'items')
  return (
    <>
      {items.slice(0, shown).map((item, index) => (
        <Fragment key={index}>{children(item)}</Fragment>
      ))}
      {more}
    </>
  )
}

export function TruncatedText({ text, step = 1000 }: { text: string; step?: number }) {
  const [shown, more] = useShowMore(text.length, step, 'characters')
  return more ? (
    <>
      {text.slice(0, shown)}… {more}
    </>
  ) : (
    text
  )
}
