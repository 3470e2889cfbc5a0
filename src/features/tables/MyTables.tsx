import { Trash2 } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { draftServer } from '../../tables/draft.ts'
import { EXTENSIONS, SIZE_LIMIT_MB } from '../../tables/files.ts'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { openDraft, replaceCode, run } from '../build/store.ts'
import { closeTables, useTablesDialog } from '../database/TablesButton.tsx'
import { navigate } from '../router/router.ts'
import { open } from '../explore/store.ts'
import { cancel, readFiles, useAdding } from './adding.ts'
import { Preview } from './Preview.tsx'
import { ensureRestored, removeTable, setAside, useTables } from './store.ts'
import './tables.css'

function close() {
  cancel()
  closeTables()
}

function query(name: string) {
  close()
  navigate({ view: 'explore', params: {} })
  open({ server: 'sql', tool: 'query', args: { sql: `SELECT * FROM ${name} LIMIT 20` } })
}

function draft() {
  close()
  navigate({ view: 'build', params: {} })
  openDraft()
  replaceCode(draftServer(useTables.getState().tables))
  void run()
}

export default function MyTables() {
  const dropped = useTablesDialog((dialog) => dialog.dropped)
  const { pending, busy, problem } = useAdding()
  const picker = useRef<HTMLInputElement>(null)
  useEffect(() => void (dropped?.length ? readFiles(dropped) : ensureRestored()), [dropped])

  function pick(input: HTMLInputElement) {
    if (input.files?.length) void readFiles([...input.files])
    // Otherwise the same file could not be picked twice.
    input.value = ''
  }

  return (
    <Dialog title="My tables" onClose={close}>
      {problem && (
        <p className="notice" data-tone="danger" role="alert">
          <strong>Nothing was added.</strong> {problem}
        </p>
      )}
      {pending.length > 0 ? (
        <Preview />
      ) : busy ? (
        <p className="row" role="status">
          <progress aria-label="Reading" /> Reading…
        </p>
      ) : (
        <>
          <Saved />
          <div className="row">
            <button className="button" onClick={() => picker.current?.click()}>
              Choose files
            </button>
            <span>or drop them anywhere: CSV, TSV or a plain PostgreSQL dump, up to {SIZE_LIMIT_MB} MB.</span>
          </div>
          <p className="muted small">
            The generic SQL server lists your tables, and Build’s <code>db</code> reads them. They stay in this browser
            and out of links, lessons and the built-in evals. You are asked before a live model is sent any of them.
          </p>
        </>
      )}
      <input
        ref={picker}
        type="file"
        accept={EXTENSIONS.join()}
        multiple
        hidden
        onChange={({ target }) => pick(target)}
      />
    </Dialog>
  )
}

function Saved() {
  const { tables, unsaved, aside, problem } = useTables()
  return (
    <>
      {problem && (
        <p className="notice" data-tone="warn" role="alert">
          {problem}
        </p>
      )}
      {aside && (
        <p className="notice row">
          Your tables are set aside, so no server sees them.
          <button className="button chip" onClick={() => void setAside(false)}>
            Bring them back
          </button>
        </p>
      )}
      {tables.length > 0 && (
        <>
          <ul className="tables-list" aria-label="Tables">
            {tables.map((table) => (
              <li key={table.id} className="row">
                <div>
                  <code>{table.name}</code>{' '}
                  <span className="muted small">
                    {formatCount(table.rows, 'row')}, {formatCount(table.columns.length, 'column')}, from {table.file}
                  </span>
                  {unsaved[table.id] && (
                    <p className="notice small" data-tone="warn" role="alert">
                      <strong>Not saved, so a reload loses it.</strong> {unsaved[table.id]}
                    </p>
                  )}
                </div>
                <button
                  className="button"
                  aria-label={`Query ${table.name}`}
                  disabled={aside}
                  onClick={() => query(table.name)}
                >
                  Query
                </button>
                <IconButton icon={Trash2} label={`Remove ${table.name}`} onClick={() => void removeTable(table)} />
              </li>
            ))}
          </ul>
          <div className="row">
            <button className="button primary" disabled={aside} onClick={draft}>
              Draft a server from my tables
            </button>
            <span className="muted small">The code that is in Build now stays among its earlier versions.</span>
          </div>
        </>
      )}
    </>
  )
}
