import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { flushSync } from 'react-dom'
import { messageOf } from '../../host/failure.ts'
import { CALLERS } from '../../playground/callers.ts'
import { serverLabel } from '../../servers/registry.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { download } from '../../ui/download.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { DEMO_LIMITS, type Demo, type DemoBeat } from '../demo/format.ts'
import { changeMyDemo, EMPTY_DEMO, useDemoSaveError, useMyDemo } from '../demo/store.ts'
import { CopyField } from '../share/CopyField.tsx'
import { linkToDemo, writeDemo } from './demo-file.ts'
import { SCENES } from './demo.ts'
import { plainBeat } from './script.ts'
import './demo-editor.css'

/** What the last action left to show. `undo` is the demo from before a removal. */
type Outcome = { problem?: string; link?: string; undo?: Demo }

export function DemoEditor({ onClose }: { onClose: () => void }) {
  const demo = useMyDemo()
  const { title, beats } = demo
  const unsaved = useDemoSaveError()
  const [{ problem, link, undo }, setOutcome] = useState<Outcome>({})

  function attempt(action: () => Outcome | void) {
    try {
      setOutcome(action() ?? {})
    } catch (error) {
      setOutcome({ problem: messageOf(error) })
    }
  }

  const change = (next: Parameters<typeof changeMyDemo>[0], outcome?: Outcome) =>
    attempt(() => {
      changeMyDemo(next)
      return outcome
    })

  function move(button: HTMLElement, at: number, by: number) {
    if (!beats[at + by]) return
    flushSync(() => change({ beats: beats.toSpliced(at, 1).toSpliced(at + by, 0, beats[at]!) }))
    // The focus follows the beat, so that the same key moves it further.
    button.closest('ol')?.children[at + by]?.querySelector<HTMLElement>(`[data-by="${by}"]`)?.focus()
  }

  return (
    <div className="demo-editor">
      <Dialog title="My demo" onClose={onClose}>
        <input
          aria-label="Title of the demo"
          placeholder="Title of the demo"
          maxLength={DEMO_LIMITS.title}
          value={title}
          onChange={({ target }) => change({ title: target.value })}
        />
        {beats.length === 0 && (
          <p className="empty">
            Make a call in <a href="#/explore">Explore</a> or pick a question in <a href="#/compare">Compare</a>, and
            press <strong>Add to my demo</strong>. Or start with a built-in beat.
          </p>
        )}
        <ol>
          {beats.map((beat, at) => (
            <li key={at} aria-label={`Beat ${at + 1}`}>
              <strong>{at + 1}</strong>
              <BeatFields beat={beat} onChange={(next) => change({ beats: beats.with(at, next) })} />
              <div>
                {([-1, 1] as const).map((by) => (
                  <IconButton
                    key={by}
                    icon={by < 0 ? ArrowUp : ArrowDown}
                    label={by < 0 ? 'Move up' : 'Move down'}
                    data-by={by}
                    aria-disabled={!beats[at + by]}
                    onClick={({ currentTarget }) => move(currentTarget, at, by)}
                  />
                ))}
                <IconButton
                  icon={Trash2}
                  label="Remove"
                  onClick={() => change({ beats: beats.toSpliced(at, 1) }, { undo: demo })}
                />
              </div>
            </li>
          ))}
        </ol>
        <div className="demo-actions stack">
          {(problem ?? unsaved) && (
            <p className="notice" data-tone="warn" role="alert">
              {problem ?? `Your demo is not saved. ${unsaved} Save it as a file before you leave.`}
            </p>
          )}
          {link && <CopyField label="Link" text={link} />}
          {link && <p className="muted">The link holds your notes too. Opening it runs nothing.</p>}
          <div className="row">
            <BuiltInBeats onPick={(id) => change({ beats: [...beats, { is: 'built-in', id }] })} />
            <button
              className="button push"
              onClick={() => attempt(() => download('mcp-playground-demo.json', writeDemo(demo, 2)))}
            >
              Save as a file
            </button>
            <button className="button" onClick={() => attempt(() => ({ link: linkToDemo(demo) }))}>
              Make a link
            </button>
            <button className="button" onClick={() => (undo ? change(undo) : change(EMPTY_DEMO, { undo: demo }))}>
              {undo ? 'Undo the removal' : 'Remove all'}
            </button>
          </div>
        </div>
      </Dialog>
    </div>
  )
}

function describe(beat: DemoBeat) {
  if (beat.is === 'built-in') return `Built in: ${plainBeat(beat)?.say ?? 'a beat that this version lacks'}`
  if (beat.is === 'comparison') return `Compare: ${beat.question}`
  const caller = beat.caller ? `, as ${CALLERS.find(({ token }) => token === beat.caller)?.label}` : ''
  return `${serverLabel(beat.server)}${caller}: ${beat.name} ${JSON.stringify(beat.args)}`
}

function BeatFields({ beat, onChange }: { beat: DemoBeat; onChange: (beat: DemoBeat) => void }) {
  const plain = plainBeat(beat)
  return (
    <div className="stack">
      <input
        aria-label="Title"
        placeholder={plain?.say}
        maxLength={DEMO_LIMITS.title}
        value={beat.title}
        onChange={({ target }) => onChange({ ...beat, title: target.value })}
      />
      <textarea
        aria-label="Notes"
        placeholder={plain?.notes ?? 'Notes, for the second window'}
        maxLength={DEMO_LIMITS.notes}
        value={beat.notes}
        onChange={({ target }) => onChange({ ...beat, notes: target.value })}
      />
      <p className="muted">{describe(beat)}</p>
      {beat.is === 'comparison' && (
        <label>
          <input
            type="checkbox"
            checked={beat.show === 'scores'}
            onChange={({ target }) => onChange({ ...beat, show: target.checked ? 'scores' : 'lanes' })}
          />{' '}
          End on the score card
        </label>
      )}
    </div>
  )
}

function BuiltInBeats({ onPick }: { onPick: (id: string) => void }) {
  return (
    <select aria-label="Add a built-in beat" value="" onChange={({ target }) => onPick(target.value)}>
      <option value="" disabled>
        Add a built-in beat
      </option>
      {SCENES.map(({ id, title, beats }) => (
        <optgroup key={id} label={title}>
          {beats.map((beat) => (
            <option key={beat.id} value={beat.id}>
              {beat.say}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  )
}
