import { toggleOverlay } from './store.ts'
import { compareAddress } from '../compare/link.ts'
import { evalsAddress } from '../evals/link.ts'
import { useScene } from '../scene/store.ts'
import { isLocal, shareOf } from '../share/share.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { QrCode } from '../../ui/QrCode.tsx'

/** The router learns of these only once their views have been opened, which a slide doesn't do. */
const LAZY_ADDRESSES = [compareAddress, evalsAddress]

/** A QR code of the normal link to the view on stage. It omits the caller and the naive switch, and runs nothing. */
export function AudienceLink() {
  const view = useScene((scene) => scene.view)
  const link = shareOf(view, LAZY_ADDRESSES.find((address) => address.view === view)?.write()).url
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
