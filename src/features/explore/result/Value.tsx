import { listingOf, serverOf, useExplore } from '../store.ts'
import { resourceAt, type Args } from '../../../host/primitives.ts'
import { isRecord } from '../../../host/json.ts'
import { ResourceButton } from './Blocks.tsx'
import { TruncatedList, TruncatedText } from '../../../ui/Truncated.tsx'
import { DataTable } from './DataTable.tsx'
import { RecordField } from './RecordField.tsx'
import './value.css'

const MAX_DEPTH = 4

const isNested = (value: unknown) =>
  Array.isArray(value) ? value.some(isRecord) : isRecord(value) && Object.keys(value).length > 0

function isResource(text: string) {
  if (text.length > 200 || !text.includes('://')) return false
  const listing = listingOf(serverOf(useExplore.getState()))
  return listing && resourceAt(listing, text)
}

/** Any JSON value: an object as a list of fields, and a list of objects as a table. */
export function Value({ value, depth = 0 }: { value: unknown; depth?: number }) {
  if (value === undefined) return null
  if (typeof value === 'string')
    return isResource(value) ? <ResourceButton uri={value} /> : <TruncatedText text={value} />
  if (value === null) return <i className="muted">null</i>
  if (typeof value !== 'object') return JSON.stringify(value)
  if (Object.keys(value).length === 0) return <i className="muted">none</i>
  if (depth >= MAX_DEPTH)
    return (
      <code>
        <TruncatedText text={JSON.stringify(value)} step={200} />
      </code>
    )
  if (!Array.isArray(value)) return <Fields fields={value as Args} depth={depth} />
  if (value.every(isRecord)) return <Records records={value} depth={depth} />
  return (
    <div className="values">
      <TruncatedList items={value}>
        {(item) => (
          <div>
            <Value value={item} depth={depth + 1} />
          </div>
        )}
      </TruncatedList>
    </div>
  )
}

function Fields({ fields, depth }: { fields: Args; depth: number }) {
  return (
    <div className="value-fields">
      <TruncatedList items={Object.entries(fields)}>
        {([name, value]) => (
          <dl className={isNested(value) ? 'nested' : undefined}>
            <dt>{name.slice(0, 100)}</dt>
            <dd>
              <RecordField name={name} value={value}>
                <Value value={value} depth={depth + 1} />
              </RecordField>
            </dd>
          </dl>
        )}
      </TruncatedList>
    </div>
  )
}

function Records({ records, depth }: { records: Args[]; depth: number }) {
  const names = [...new Set(records.flatMap(Object.keys))]
  // In a table, what users typed would be squeezed into a last column, out of sight.
  if (names.includes('untrusted'))
    return <TruncatedList items={records}>{(record) => <Card record={record} depth={depth} />}</TruncatedList>
  // Objects with little in common would make a table of gaps.
  if (names.length === 0 || names.length > 100)
    return <TruncatedList items={records}>{(record) => <Value value={record} depth={depth + 1} />}</TruncatedList>
  const at = (record: Args, name: string) => (Object.hasOwn(record, name) ? record[name] : undefined)
  const cell = (value: unknown) => <Cell value={value} depth={depth + 1} />
  const byField = names.map((name) => [name, ...records.slice(0, 2).map((record) => at(record, name))])
  const [head = [], ...rest] = byField
  // Two records with many fields read best side by side.
  if (records.length === 2 && names.length > 8 && head.every((value) => typeof value === 'string'))
    return <DataTable columns={head.map((name) => ({ name }))} rows={rest} cell={cell} />

  const rows = records.map((record) => names.map((name) => at(record, name)))
  return <DataTable columns={names.map((name) => ({ name }))} rows={rows} cell={cell} />
}

function Card({ record, depth }: { record: Args; depth: number }) {
  return (
    <div className="record-card row">
      <TruncatedList items={Object.entries(record)}>
        {([name, value]) => (
          <RecordField name={name} value={value}>
            <div title={name}>
              <Value value={value} depth={depth + 1} />
            </div>
          </RecordField>
        )}
      </TruncatedList>
    </div>
  )
}

/** A table inside a table is hard to read, so small objects become one line each. */
function Cell({ value, depth }: { value: unknown; depth: number }) {
  const isSmall = (item: unknown): item is Args =>
    isRecord(item) && Object.keys(item).length <= 3 && Object.values(item).every((part) => typeof part !== 'object')
  if (!Array.isArray(value) || value.length === 0 || !value.every(isSmall))
    return <Value value={value} depth={depth + 1} />
  return (
    <TruncatedList items={value}>
      {(item) => (
        <div title={Object.keys(item).join(' · ')}>
          <TruncatedText text={Object.values(item).join(' · ')} />
        </div>
      )}
    </TruncatedList>
  )
}
