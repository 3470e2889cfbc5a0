import { use, useRef } from 'react'
import { CodeEditor } from '../editor/CodeEditor.tsx'
import type { Table } from '../editor/language.ts'
import type { EditorHandle } from '../editor/props.ts'
import { fullName, quoteName } from '../editor/sql-names.ts'
import { type ControlProps, FormContext } from './control.ts'
import './sql-control.css'

export function SqlControl({ name, required, value, onChange }: ControlProps) {
  const { onSubmit, tables } = use(FormContext)
  const editor = useRef<EditorHandle>(null)
  return (
    <div>
      <CodeEditor
        ref={editor}
        language="sql"
        label={name}
        tables={tables}
        value={typeof value === 'string' ? value : ''}
        onChange={(text) => onChange(text === '' && !required ? undefined : text)}
        onSubmit={onSubmit}
      />
      {tables?.length ? (
        <SchemaBrowser tables={tables} type={(text, where) => editor.current?.type(text, where)} />
      ) : null}
    </div>
  )
}

function SchemaBrowser({ tables, type }: { tables: Table[] } & EditorHandle) {
  return (
    <details className="schema-browser">
      <summary>
        Tables and columns <span className="muted">· click a name to insert it</span>
      </summary>
      <ul>
        {tables.map((table) => (
          <li key={fullName(table)}>
            <div className="row">
              <button type="button" className="schema-table" onClick={() => type(fullName(table), 'at-caret')}>
                {fullName(table)}
              </button>
              <button
                type="button"
                className="button chip push"
                aria-label={`SELECT * FROM ${table.name}`}
                onClick={() => type(`SELECT * FROM ${fullName(table)} LIMIT 10`, 'over-all')}
              >
                SELECT *
              </button>
            </div>
            {table.columns.map((column) => (
              <button key={column.name} type="button" onClick={() => type(quoteName(column.name), 'at-caret')}>
                {column.name} <span className="muted">{column.type}</span>
              </button>
            ))}
          </li>
        ))}
      </ul>
    </details>
  )
}
