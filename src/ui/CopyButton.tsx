import { Check, Copy } from 'lucide-react'
import { useState } from 'react'
import { IconButton } from './IconButton.tsx'

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<'copied' | 'refused'>()

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      setOutcome('copied')
    } catch {
      setOutcome('refused')
    }
    setTimeout(() => setOutcome(undefined), 2500)
  }

  return (
    <>
      <span aria-live="polite" className={outcome === 'refused' ? 'small muted' : 'visually-hidden'}>
        {outcome && (outcome === 'copied' ? 'Copied' : 'The browser refused to copy. Select the text instead.')}
      </span>
      <IconButton icon={outcome === 'copied' ? Check : Copy} label={label} onClick={() => void copy()} />
    </>
  )
}
