import { CopyButton } from '../../ui/CopyButton.tsx'
import './share.css'

export function CopyField({ label, text }: { label: 'Link' | 'HTML'; text: string }) {
  return (
    <div className="share-link">
      <input aria-label={label} readOnly value={text} onFocus={({ target }) => target.select()} />
      <CopyButton text={text} label={label === 'Link' ? 'Copy link' : 'Copy HTML'} />
    </div>
  )
}
