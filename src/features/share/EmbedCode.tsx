import { useState } from 'react'
import { Segmented } from '../../ui/Segmented.tsx'
import { CopyField } from './CopyField.tsx'
import { embedOf, EMBEDS, type EmbedView } from './embed-code.ts'

export function EmbedCode({ shown }: { shown: string }) {
  const views = (Object.keys(EMBEDS) as EmbedView[]).filter((view) => view === shown || view === 'start')
  const [view, setView] = useState(views[0]!)
  const embed = embedOf(view)
  return (
    <>
      <Segmented
        label="What to embed"
        value={view}
        options={views.map((value) => ({ value, label: EMBEDS[value] }))}
        onChange={setView}
      />
      {'refusal' in embed ? (
        <p className="notice" data-tone="warn" role="alert">
          <strong>This can’t be embedded.</strong> {embed.refusal}
        </p>
      ) : (
        <>
          <CopyField label="HTML" text={embed.html} />
          <p className="muted small">
            It {view === 'explore' && 'keeps the made-up caller and the naive switch, and '}runs nothing until it is
            used. If your slides take only an address, use that of the{' '}
            <a href={embed.url} target="_blank" rel="noreferrer">
              preview
            </a>
            .
          </p>
        </>
      )}
    </>
  )
}
