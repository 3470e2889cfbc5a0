import { CodeXml } from 'lucide-react'
import { useMemo, useState } from 'react'
import { PLAYGROUND } from '../build/drafts.ts'
import { useBuild } from '../build/store.ts'
import { useRoute } from '../router/router.ts'
import { isLocal, shareOf } from './share.ts'
import { CopyField } from './CopyField.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { QrCode } from '../../ui/QrCode.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { EmbedCode } from './EmbedCode.tsx'
import { LinkContents } from './LinkContents.tsx'
import './share.css'

const IN_A_LESSON = [
  { value: 'learn', label: 'This lesson' },
  { value: 'build', label: 'My code' },
]

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const shown = useRoute((route) => route.view)
  const lessonHasCode = useBuild(({ key }) => key !== PLAYGROUND) && shown === 'learn'
  const [chosen, choose] = useState(shown)
  const [embedding, setEmbedding] = useState(false)
  const view = lessonHasCode ? chosen : shown
  const share = useMemo(() => shareOf(view), [view])

  return (
    <Dialog title="Share" onClose={onClose}>
      <div className="share-columns">
        <div className="stack">
          {lessonHasCode && <Segmented label="What to share" value={view} options={IN_A_LESSON} onChange={choose} />}
          <CopyField label="Link" text={share.url} />
          {share.leftOut && (
            <p className="notice" data-tone="warn" role="alert">
              {share.leftOut}
            </p>
          )}
          <LinkContents {...share} />
          <p className="muted small">
            Opening it runs nothing and replaces nobody’s code. It never holds the caller’s token, a model’s API key,
            the address of a server or the naive switch.
          </p>
          <button className="button share-embed" aria-expanded={embedding} onClick={() => setEmbedding(!embedding)}>
            <CodeXml aria-hidden /> Embed
          </button>
          {embedding && <EmbedCode shown={shown} />}
          {isLocal() && (
            <p className="notice small">
              This page is served from {location.hostname}, so the link opens on this computer only.
            </p>
          )}
        </div>
        <div className="share-code">
          <QrCode text={share.url} />
        </div>
      </div>
    </Dialog>
  )
}
