import { toggleAside } from './store.ts'
import { useScene } from '../scene/store.ts'
import { currentLink, isLocal } from '../share/share.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { QrCode } from '../../ui/QrCode.tsx'

/** The ordinary link to what is on stage. It carries neither the caller nor the naive switch, and runs nothing. */
export function RoomLink() {
  const link = currentLink(useScene((scene) => scene.view))
  return (
    <Dialog title="Try this on your phone" onClose={() => toggleAside()}>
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
