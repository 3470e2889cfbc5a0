import { CopyButton } from '../../ui/CopyButton.tsx'
import './share.css'

export function CopyField({ label, text }: { label: string; text: string }) {
  return (
    <div className="share-link">
      <input aria-label={label} readOnly value={text} onFocus={({ target }) => target.select()} />
      <CopyButton text={text} label={`Copy ${label.toLowerCase()}`} />
    </div>
  )
}
