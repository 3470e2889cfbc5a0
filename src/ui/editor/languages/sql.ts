import { languages, Range } from 'monaco-editor/editor'
import 'monaco-editor/languages/definitions/sql/register'
import type { Assist } from '../language.ts'
import { suggestSql } from '../suggest-sql.ts'

const { Field, Struct, Keyword } = languages.CompletionItemKind
const KINDS = { column: Field, table: Struct, keyword: Keyword }

export const setUp = () => assist

const assist: Assist = (model, { tables = [] }) => [
  languages.registerCompletionItemProvider('sql', {
    triggerCharacters: ['.'],
    provideCompletionItems(requester, position) {
      if (requester !== model) return undefined
      const { lineNumber, column } = position
      const range = new Range(lineNumber, model.getWordUntilPosition(position).startColumn, lineNumber, column)
      const found = suggestSql(model.getValue(), model.getOffsetAt(position), tables)
      return {
        suggestions: found.map(({ is, name, detail, insert }, at) => ({
          label: { label: name, description: detail },
          kind: KINDS[is],
          insertText: insert,
          sortText: String(at).padStart(5, '0'),
          range,
        })),
      }
    },
  }),
]
