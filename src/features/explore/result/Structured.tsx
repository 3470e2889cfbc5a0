import { ShieldCheck } from 'lucide-react'
import type { Args } from '../../../host/primitives.ts'
import { isRecord } from '../../../host/json.ts'
import { formatCount } from '../../../ui/format.ts'
import { TruncatedList, TruncatedText } from '../../../ui/Truncated.tsx'
import { DataTable, type Column } from './DataTable.tsx'
import { isNextList, NextCalls } from './NextCalls.tsx'
import { Value } from './Value.tsx'

type Rows = Args & { columns: Column[]; rows: unknown[][] }
type Envelope = Args & { summary: string }

const isColumn = (column: unknown) =>
  isRecord(column) && typeof column.name === 'string' && typeof column.type === 'string'
const isRows = (value: Args): value is Rows =>
  Array.isArray(value.columns) &&
  value.columns.every(isColumn) &&
  Array.isArray(value.rows) &&
  value.rows.every(Array.isArray)
const isEnvelope = (value: Args): value is Envelope =>
  typeof value.summary === 'string' && 'data' in value && isNextList(value.next ?? [])

/** Picks a view by the value's shape, not by its server, so that any server's answer reads well. */
export function Structured({ value }: { value: unknown }) {
  if (isRecord(value) && isRows(value)) return <RowsView value={value} />
  if (isRecord(value) && isEnvelope(value)) return <EnvelopeView value={value} />
  return <Value value={value} />
}

function RowsView({ value }: { value: Rows }) {
  const { columns, rows, truncated, note, ...rest } = value
  return (
    <>
      <p className="summary">
        {formatCount(rows.length, 'row')}
        {truncated === true && ', cut short'}
      </p>
      {note !== undefined && (
        <div className="notice small" data-tone={truncated ? 'warn' : undefined}>
          <Value value={note} />
        </div>
      )}
      {columns.length > 0 && (
        <DataTable
          columns={columns}
          rows={rows}
          cell={(value) => (value === null ? <i className="muted">NULL</i> : <Value value={value} />)}
        />
      )}
      <Rest fields={rest} />
    </>
  )
}

function EnvelopeView({ value }: { value: Envelope }) {
  const { summary, data, next, policy = [], ...rest } = value
  return (
    <>
      <p className="summary">
        <TruncatedText text={summary} />
      </p>
      <NextCalls next={next} />
      <TruncatedList items={[policy].flat()}>
        {(note) => (
          <div className="notice small policy" data-tone="accent">
            <ShieldCheck aria-label="Policy" />
            <Value value={note} />
          </div>
        )}
      </TruncatedList>
      <Value value={data} />
      <Rest fields={rest} />
    </>
  )
}

function Rest({ fields }: { fields: Args }) {
  return (
    Object.keys(fields).length > 0 && (
      <div className="provenance">
        <Value value={fields} />
      </div>
    )
  )
}
