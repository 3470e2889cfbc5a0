import { STYLES, TYPES, type Style } from '../../tables/cells.ts'
import { settle, type Choice } from '../../tables/choice.ts'
import type { ColumnPreview } from '../../tables/preview.ts'
import { formatCount } from '../../ui/format.ts'
import { addPending, cancel, choose, finalNames, isUndecided, setReplace, useAdding } from './adding.ts'
import { useTables } from './store.ts'

export function Preview() {
  const { pending, busy } = useAdding()
  const tables = useTables((state) => state.tables)
  const names = finalNames(pending, tables)
  const undecided = pending.some(isUndecided)
  return (
    <fieldset className="stack tables-preview" disabled={Boolean(busy)}>
      {pending.map(({ preview, choices, replace, misfit }, at) => (
        <section key={preview.name} className="stack" aria-label={preview.name}>
          <h3>
            <code>{busy ? preview.name : names[at]}</code>{' '}
            <span className="muted small">
              {formatCount(preview.rows, 'row')} from {preview.file}
            </span>
          </h3>
          {preview.notes.map((note, index) => (
            <p key={index} className="muted small">
              {note}
            </p>
          ))}
          {!busy && tables.some(({ name }) => name === preview.name) && (
            <label className="row small">
              <input type="checkbox" checked={replace} onChange={({ target }) => setReplace(at, target.checked)} />
              Replace my table {preview.name}, instead of keeping both
            </label>
          )}
          <table>
            <thead>
              <tr>
                <th>Column</th>
                <th>Type</th>
                <th>First values</th>
              </tr>
            </thead>
            <tbody>
              {preview.columns.map((column, index) => (
                <ColumnRow
                  key={column.name}
                  column={column}
                  choice={choices[index]}
                  onChoose={(change) => choose(at, index, change)}
                />
              ))}
            </tbody>
          </table>
          {misfit && (
            <p className="notice small" data-tone="danger" role="alert" ref={reveal}>
              {misfit}
            </p>
          )}
        </section>
      ))}
      <div className="row tables-actions">
        <button
          className="button primary"
          disabled={undecided || pending.some(({ misfit }) => misfit)}
          onClick={() => void addPending()}
        >
          Add {formatCount(pending.length, 'table')}
        </button>
        <button className="button" onClick={() => cancel()}>
          Cancel
        </button>
        <span className="small" role="status">
          {busy ? 'Loading into Postgres…' : undecided && 'First say how to read the marked columns.'}
        </span>
      </div>
    </fieldset>
  )
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'center' })
}

function ColumnRow({
  column,
  choice,
  onChoose,
}: {
  column: ColumnPreview
  choice?: Choice
  onChoose(change: Choice): void
}) {
  const { type, style, undecided } = settle(column, choice)
  const { name, ambiguous, readings, examples } = column
  return (
    <tr>
      <th scope="row">
        <code>{name}</code>
      </th>
      <td>
        <div className="row">
          <select
            aria-label={`Type of ${name}`}
            value={type}
            onChange={({ target }) => onChoose({ type: target.value })}
          >
            {[...new Set([...TYPES, column.type])].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
          {ambiguous && type !== 'text' && (
            <select
              aria-label={`How to read ${name}`}
              aria-invalid={!style}
              value={style ?? ''}
              onChange={({ target }) => onChoose({ style: target.value as Style })}
            >
              <option value="" hidden>
                Choose…
              </option>
              {readings.map(({ style }) => (
                <option key={style} value={style}>
                  {STYLES[style]}
                </option>
              ))}
            </select>
          )}
        </div>
        {undecided && (
          <p className="notice small" data-tone="warn">
            “{undecided.cell}” in {undecided.place} can be read in two ways.
          </p>
        )}
      </td>
      <td className="muted">{examples.join(' · ')}</td>
    </tr>
  )
}
