import { ListPlus } from 'lucide-react'
import { useId, useState } from 'react'
import { messageOf } from '../../host/failure.ts'
import { privateParams, useRoute } from '../router/router.ts'
import type { NewBeat } from './format.ts'
import { addBeats, useDemoSaveError, useMyDemo } from './store.ts'
import './add-to-demo.css'

interface Props {
  /** The button shows in this view alone, and not where a lesson or a slide borrows its panels. */
  view: string
  /** Describes what is on screen, or throws the reason why a demo can't play it. */
  beat: () => NewBeat
}

/** Of the built-in servers, only the SQL ones reach the visitor's tables. */
function readsOwnTables(beat: NewBeat) {
  if (beat.is !== 'call' || !['sql', 'sql-naive'].includes(beat.server)) return false
  return (
    privateParams({
      // In code, only a table's name counts.
      code: JSON.stringify(Object.values(beat.args ?? {})),
      ...(beat.kind === 'resource' && { resource: beat.name }),
    }).length > 0
  )
}

export function AddToDemo({ view, beat }: Props) {
  const shown = useRoute((route) => route.view === view)
  const unsaved = useDemoSaveError()
  const [outcome, setOutcome] = useState<{ number: number } | { refusal: string }>()
  const id = useId()
  if (!shown) return null

  function add() {
    try {
      const added = beat()
      if (readsOwnTables(added)) throw new Error('It names one of your own tables, and a demo runs without them.')
      addBeats(added)
      setOutcome({ number: useMyDemo.getState().beats.length })
    } catch (error) {
      setOutcome({ refusal: messageOf(error) })
    }
  }

  return (
    <>
      <button
        className="button quiet small shrinks-to-icon add-to-demo"
        title="Add to my demo"
        popoverTarget={id}
        popoverTargetAction="show"
        onClick={add}
      >
        <ListPlus aria-hidden /> <span>Add to my demo</span>
      </button>
      <p id={id} popover="auto" className="added-to-demo" role="status">
        {outcome && 'refusal' in outcome && `Nothing was added. ${outcome.refusal}`}
        {outcome && 'number' in outcome && (
          <>
            Added as beat {outcome.number}. {unsaved && `It is not saved. ${unsaved} `}
            <a href="#/present?demo=mine">Open my demo</a>
          </>
        )}
      </p>
    </>
  )
}
