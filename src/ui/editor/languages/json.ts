import { wrap, type Remote } from 'comlink'
import { languages, MarkerSeverity, Range } from 'monaco-editor/editor'
import type { CompletionItem, Range as ServiceRange } from 'vscode-json-languageservice'
import type { JsonService } from '../json-worker.ts'
import { validateOnChange } from '../validate-on-change.ts'
import type { Assist } from '../language.ts'

/** The Language Server Protocol's numbers. */
const [ERROR, PROPERTY] = [1, 10]

export function setUp(): Assist {
  // Monaco's own JSON mode would bring in every feature of the editor.
  // In a worker, a slow `pattern` can't freeze the page.
  const service = wrap<JsonService>(new Worker(new URL('../json-worker.ts', import.meta.url), { type: 'module' }))
  languages.register({ id: 'json' })
  languages.setLanguageConfiguration('json', {
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: ['{}', '[]', '""'].map(([open = '', close = '']) => ({ open, close, notIn: ['string'] })),
  })
  languages.setMonarchTokensProvider('json', {
    tokenizer: {
      root: [
        [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'string.key'],
        [/"(?:[^"\\]|\\.)*"?/, 'string'],
        [/-?\d[\d.eE+-]*|true|false|null/, 'number'],
      ],
    },
  })
  return assistWith(service)
}

const assistWith =
  (service: Remote<JsonService>): Assist =>
  (model, { schema }) => [
    validateOnChange(model, async (text) =>
      (await service.check(text, schema)).map(({ range, message, severity }) => ({
        ...toRange(range).toJSON(),
        message: plain(message) ?? '',
        severity: severity === ERROR ? MarkerSeverity.Error : MarkerSeverity.Warning,
      })),
    ),
    languages.registerCompletionItemProvider('json', {
      triggerCharacters: ['"', ':'],
      async provideCompletionItems(requester, position) {
        if (requester !== model) return undefined
        const place = { line: position.lineNumber - 1, character: position.column - 1 }
        const items = await service.complete(model.getValue(), place, schema)
        return { suggestions: items.map((item) => toSuggestion(item, Range.fromPositions(position))) }
      },
    }),
  ]

function toSuggestion(item: CompletionItem, caret: Range): languages.CompletionItem {
  const { label, kind, filterText, insertText, textEdit, documentation } = item
  return {
    label,
    filterText,
    kind: kind === PROPERTY ? languages.CompletionItemKind.Property : languages.CompletionItemKind.Value,
    documentation: plain(documentation),
    insertText: insertText ?? label,
    insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
    range: textEdit && 'range' in textEdit ? toRange(textEdit.range) : caret,
  }
}

/** Monaco shows a string as it is. An object would be rendered as Markdown, images included. */
function plain(text: string | { value: string } | undefined) {
  return typeof text === 'object' ? text.value : text
}

function toRange({ start, end }: ServiceRange) {
  return new Range(start.line + 1, start.character + 1, end.line + 1, end.character + 1)
}
