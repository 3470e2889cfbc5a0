import { Dialog } from '../../ui/Dialog.tsx'
import type { Answer } from './start.ts'
import { useTables } from './store.ts'

interface Props {
  host: string
  maySetAside: boolean
  answer(answer: Answer): void
}

export default function Consent({ host, maySetAside, answer }: Props) {
  const names = useTables((state) => state.tables).map(({ name }) => name)
  return (
    <Dialog title="Send your tables to this model?" onClose={() => answer('refuse')}>
      <p>
        The model runs at <strong>{host}</strong>, outside this browser. It may be sent the names and columns of your
        tables{names.length > 0 && ` (${names.join(', ')})`}, sample values, and any rows that it asks a server for.
      </p>
      <div className="row">
        <button className="button" onClick={() => answer('allow')}>
          Allow for this visit
        </button>
        {maySetAside && (
          <button className="button" onClick={() => answer('aside')}>
            Go on without my tables
          </button>
        )}
        <button className="button" onClick={() => answer('refuse')}>
          Don’t send
        </button>
      </div>
    </Dialog>
  )
}
