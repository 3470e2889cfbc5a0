import { toggleOverlay } from './store.ts'
import { useScene } from '../scene/store.ts'
import { currentLink, isLocal } from '../share/share.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { QrCode } from '../../ui/QrCode.tsx'

/** A QR code of the normal link to the view on stage. It omits the caller and the naive switch, and runs nothing. */
export function AudienceLink() {
  const link = currentLink(useScene((scene) => scene.view))
  return (
    <Dialog title="Try this on your phone" onClose={() => toggleOverlay()}>
      <div className="room-link">
        <QrCode text={link} />
        <div className="stack">
          <code>{link}</code>
          {isLocal() && (
            <p className="notice" data-tone="danger" role="alert">
              <strong>Only this computer can open this address.</strong> Present from a hosted copy to send the room
              there.
            </p>
          )}
        </div>
      </div>
    </Dialog>
  )
}
