import { useState, type ReactNode } from 'react'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { QrCode } from '../../ui/QrCode.tsx'
import { CopyField } from '../share/CopyField.tsx'
import { shareUrl } from '../share/share.ts'
import { LEVELS, type Level } from './levels.ts'
import { pagesOf, type Page } from './pages.ts'
import { fillSlot, pagesNamed, READY_PLANS, totalMinutes } from './plan.ts'
import { Phrase } from './Prose.tsx'
import './planner.css'

/** The picks are kept here, so that closing the dialog doesn't lose them. */
export function Planner() {
  const [open, setOpen] = useState(false)
  const [slot, setSlot] = useState('90')
  const [ids, setIds] = useState<string[]>([])

  function fill(minutes: number) {
    setSlot(String(minutes))
    setIds(fillSlot(minutes))
  }

  return (
    <div className="row small">
      <button className="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Plan a workshop
      </button>
      <span className="muted">Pick lessons for your slot, and share one link.</span>
      {open && (
        <Dialog title="Plan a workshop" onClose={() => setOpen(false)}>
          <div className="row planner-slot">
            <label>
              Minutes in the slot{' '}
              <input type="number" min={1} value={slot} onChange={({ target }) => setSlot(target.value)} />
            </label>
            <button className="button" onClick={() => fill(Number(slot))}>
              Suggest lessons
            </button>
            {[...READY_PLANS].map(([name, minutes]) => (
              <button key={name} className="button chip" onClick={() => fill(minutes)}>
                {name.replace('-', ' ')}
              </button>
            ))}
          </div>
          <div className="levels planner-picks">
            {LEVELS.map((level) => (
              <LevelPicks key={level.title} level={level} ids={ids} onChange={setIds} />
            ))}
          </div>
          <Summary ids={ids} slot={Number(slot)} />
        </Dialog>
      )}
    </div>
  )
}

function LevelPicks({ level, ids, onChange }: { level: Level; ids: string[]; onChange: (ids: string[]) => void }) {
  /** One box for these pages, which is ticked when all of them are picked. */
  function pick(pages: Page[], label: ReactNode) {
    const own = pages.map(({ id }) => id)
    const checked = own.every((id) => ids.includes(id))
    const others = ids.filter((id) => !own.includes(id))
    return (
      <label key={own.join()}>
        <input type="checkbox" checked={checked} onChange={() => onChange(checked ? others : [...others, ...own])} />
        <span>{label}</span>
        <span className="muted push">{totalMinutes(pages)}&nbsp;min</span>
      </label>
    )
  }
  return (
    <div>
      <div className="level-head">
        {pick(
          level.chapters.flatMap(pagesOf),
          <strong>
            Level {LEVELS.indexOf(level) + 1}: {level.title}
          </strong>,
        )}
      </div>
      {level.chapters.map((chapter) => (
        <fieldset key={chapter.id}>
          <legend>{chapter.title}</legend>
          {pagesOf(chapter).map((page) => pick([page], <Phrase text={page.title} />))}
        </fieldset>
      ))}
    </div>
  )
}

function Summary({ ids, slot }: { ids: string[]; slot: number }) {
  const pages = pagesNamed(ids)
  const minutes = totalMinutes(pages)
  const over = slot > 0 && minutes > slot
  const url = pages.length > 0 && shareUrl({ view: 'learn', params: { plan: pages.map(({ id }) => id).join(',') } })
  return (
    <div className="planner-summary stack">
      <p className="notice" data-tone={over ? 'warn' : undefined} role="status">
        <strong>
          {formatCount(pages.length, 'page')}, about {formatCount(minutes, 'minute')}
          {slot > 0 && `: ${Math.abs(slot - minutes)} ${over ? 'too many' : 'to spare'}`}.
        </strong>{' '}
        Estimated from words and tasks, and untried on a class.
      </p>
      {url && <CopyField label="Link" text={url} />}
      {url && (
        <details>
          <summary>QR code</summary>
          <QrCode text={url} />
        </details>
      )}
    </div>
  )
}
