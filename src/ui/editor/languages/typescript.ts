import { wrap } from 'comlink'
import { type editor, languages, MarkerSeverity, Range } from 'monaco-editor/editor'
import 'monaco-editor/languages/definitions/typescript/register'
import type { Span } from 'monaco-editor/languages/features/typescript/lib/typescriptServices'
import { validateOnChange } from '../validate-on-change.ts'
import type { Assist } from '../language.ts'
import type { Start } from '../typescript/typescript-worker.ts'

function startService() {
  // Monaco's own TypeScript mode would bring in every feature of the editor, and the types of the whole DOM.
  const worker = new Worker(new URL('../typescript/typescript-worker.ts', import.meta.url), { type: 'module' })
  return import('virtual:types').then(
    (environment) => wrap<Start>(worker)(environment.default),
    (error: unknown) => console.warn('The types did not load, so the editor offers no help.', error),
  )
}

/** Resolves with undefined if the types could not be loaded. */
type Service = ReturnType<typeof startService>

const { Class, Function, Interface, Keyword, Method, Property, Value, Variable } = languages.CompletionItemKind
const KINDS: Record<string, languages.CompletionItemKind> = {
  class: Class,
  function: Function,
  interface: Interface,
  keyword: Keyword,
  method: Method,
  property: Property,
  string: Value,
  type: Interface,
}

interface Suggestion extends languages.CompletionItem {
  /** Loads the details of a suggestion when it is selected. */
  more?: () => Promise<Partial<languages.CompletionItem> | undefined>
}

export function setUp(): Assist {
  const service = startService()
  registerCompletion(service)
  registerHover(service)
  registerSignatureHelp(service)
  return assistWith(service)
}

function registerCompletion(service: Service) {
  languages.registerCompletionItemProvider('typescript', {
    triggerCharacters: ['.', "'", '"'],
    async provideCompletionItems(model, position, { triggerCharacter = '.' }) {
      const [text, at] = [model.getValue(), model.getOffsetAt(position)]
      const { lineNumber, column } = position
      const word = new Range(lineNumber, model.getWordUntilPosition(position).startColumn, lineNumber, column)
      const entries = (await (await service)?.complete(text, at)) ?? []
      if (model.isDisposed()) return undefined
      const suggestions = entries
        // After a quote, suggest only string literals, so that a closing quote opens no list.
        .filter(({ kind }) => triggerCharacter === '.' || kind === 'string')
        .map((entry): Suggestion => ({
          label: { label: entry.name, description: entry.source },
          kind: KINDS[entry.kind] ?? Variable,
          insertText: entry.name,
          sortText: entry.sortText,
          range: entry.replacementSpan ? toRange(model, entry.replacementSpan) : word,
          async more() {
            const found = await (await service)?.detail(text, at, entry)
            if (!found || model.isDisposed()) return undefined
            const imports = found.edits.map(({ span, newText }) => ({ range: toRange(model, span), text: newText }))
            return { detail: found.code, documentation: toMarkdown(found.words), additionalTextEdits: imports }
          },
        }))
      return { suggestions }
    },
    resolveCompletionItem: async (item: Suggestion) => ({ ...item, ...(await item.more?.()) }),
  })
}

function registerHover(service: Service) {
  languages.registerHoverProvider('typescript', {
    async provideHover(model, position) {
      const [text, at] = [model.getValue(), model.getOffsetAt(position)]
      const found = await (await service)?.hover(text, at)
      if (!found || model.isDisposed()) return undefined
      const code = { value: `\`\`\`typescript\n${found.code}\n\`\`\`` }
      return { range: toRange(model, found.span), contents: [code, toMarkdown(found.words)] }
    },
  })
}

function registerSignatureHelp(service: Service) {
  languages.registerSignatureHelpProvider('typescript', {
    signatureHelpTriggerCharacters: ['('],
    signatureHelpRetriggerCharacters: [',', ')'],
    async provideSignatureHelp(model, position) {
      const [text, at] = [model.getValue(), model.getOffsetAt(position)]
      const help = await (await service)?.signatures(text, at)
      if (!help) return undefined
      const signatures = help.signatures.map((one) => ({ ...one, documentation: toMarkdown(one.documentation) }))
      return { value: { ...help, signatures }, dispose() {} }
    },
  })
}

const assistWith =
  (service: Service): Assist =>
  (model) => [
    validateOnChange(model, async (text) => {
      const problems = (await (await service)?.check(text)) ?? []
      if (model.isDisposed()) return []
      return problems.map(({ span, message }) => ({
        ...toRange(model, span).toJSON(),
        message,
        severity: MarkerSeverity.Error,
      }))
    }),
  ]

/** A comment is Markdown, but showing it must fetch no image. */
const toMarkdown = (text: string) => ({ value: text.replaceAll('![', '!\\[') })

function toRange(model: editor.ITextModel, { start, length }: Span) {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(start + length))
}
