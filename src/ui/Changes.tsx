import { diffWordsWithSpace } from 'diff'
import type { Change } from '../host/agent/definitions.ts'
import './changes.css'

/** A longer diff takes too long to find, so the two texts are then shown whole. */
const MAX_EDITS = 500

/** Characters that draw nothing are spelled out, since a model reads them all the same. */
export const visible = (text: string) =>
  text.replace(/\p{Default_Ignorable_Code_Point}/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`)

const textOf = (value: unknown) => visible(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))

function WordDiff({ before, after }: { before: string; after: string }) {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ]
  return parts.map(({ value, added, removed }, at) => {
    const Part = added ? 'ins' : removed ? 'del' : 'span'
    return <Part key={at}>{value}</Part>
  })
}

/** What differs in a server's definitions, word by word. Nothing is cut short. */
export const Changes = ({ changes }: { changes: Change[] }) =>
  changes.map(({ tool, before, after }) => (
    <div key={tool ?? ''} className="change">
      {Object.keys(after).length === 0 && <code>{tool}</code>}
      {Object.entries(after).map(([field, value]) => (
        <p key={field}>
          <strong>
            {!before && 'New tool '}
            {tool && <code>{tool}</code>} {field}:
          </strong>{' '}
          <WordDiff before={textOf(before?.[field])} after={textOf(value)} />
        </p>
      ))}
    </div>
  ))
