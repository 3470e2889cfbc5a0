import { Check, ChevronDown, type LucideIcon } from 'lucide-react'
import { useContext, useId, useRef } from 'react'
import { LABELS } from './labels.ts'
import { NamedControls } from './named-controls.ts'
import './menu.css'

export interface MenuItem {
  id: keyof typeof LABELS
  icon: LucideIcon
  onPick: () => void
  /** A line under the label. */
  about?: string
  pressed?: boolean
  disabled?: boolean
}

interface Props {
  label: string
  /** What the menu acts on. It completes the label for a screen reader. */
  of: string
  items: (MenuItem | false)[]
}

/** Actions that are seldom needed, behind one button. Those that the open lesson names stand beside it. */
export function Menu({ label, of, items }: Props) {
  const menuId = useId()
  const popover = useRef<HTMLDivElement>(null)
  const named = useContext(NamedControls)
  const offered = items.filter((item) => item !== false)
  const folded = offered.filter(({ id }) => !named.includes(id))

  return (
    <div className="menu">
      {offered
        .filter((item) => !folded.includes(item))
        .map(({ id, icon: Icon, about, pressed, disabled, onPick }) => (
          <button key={id} className="button" title={about} aria-pressed={pressed} disabled={disabled} onClick={onPick}>
            <Icon aria-hidden /> {LABELS[id]}
          </button>
        ))}
      {folded.length > 0 && (
        <button className="button quiet" aria-label={`${label} for ${of}`} popoverTarget={menuId}>
          {label} <ChevronDown aria-hidden />
        </button>
      )}
      <div ref={popover} id={menuId} className="menu-items" popover="auto">
        {folded.map(({ id, icon: Icon, about, pressed, disabled, onPick }) => (
          <button
            key={id}
            aria-label={LABELS[id]}
            aria-description={about}
            aria-pressed={pressed}
            disabled={disabled}
            onClick={() => {
              // Closing first puts the focus on the menu's button, where a dialog can hand it back.
              popover.current?.hidePopover()
              onPick()
            }}
          >
            <Icon aria-hidden />
            <span>
              {LABELS[id]} {about && <small className="muted">{about}</small>}
            </span>
            {pressed && <Check aria-hidden />}
          </button>
        ))}
      </div>
    </div>
  )
}
