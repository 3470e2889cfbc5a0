import {
  type Described,
  type Entry,
  type Part,
  typescript as ts,
} from 'monaco-editor/languages/features/typescript/lib/typescriptServices'
import type environment from 'virtual:types'

const FILE = '/server.ts'
const FORMAT = {
  semicolons: 'remove',
  newLineCharacter: '\n',
  indentSize: 2,
  convertTabsToSpaces: true,
  insertSpaceAfterCommaDelimiter: true,
  insertSpaceAfterOpeningAndBeforeClosingNonemptyBraces: true,
}
const PREFERENCES = {
  includeCompletionsForModuleExports: true,
  // With this, an entry names its module as an import would.
  allowIncompleteCompletions: true,
  autoImportFileExcludePatterns: ['/src', '/node_modules'],
  quotePreference: 'single',
}
/** "Cannot find name", with advice about `lib` or `@types` that nobody could follow here. */
const NOT_IN_THIS_RUNTIME = [2580, 2584, 2591]

/**
 * The language service for a learner's file. Each method takes the current text, so there is no state to synchronise.
 */
export function createService({ files, roots, options, importable, aliases }: typeof environment) {
  let current = ''
  const read = (path: string) => (path === FILE ? current : files[path])
  const service = ts.createLanguageService({
    getCompilationSettings: () => options,
    getCurrentDirectory: () => '/',
    getDefaultLibFileName: () => '/lib.d.ts',
    getScriptFileNames: () => [FILE, ...roots],
    getScriptVersion: (path: string) => (path === FILE ? current : ''),
    getScriptSnapshot: (path: string) => ts.ScriptSnapshot.fromString(read(path) ?? ''),
    fileExists: (path: string) => read(path) !== undefined,
    readFile: read,
  })
  function serviceFor(text: string) {
    current = text
    return service
  }

  const forbiddenImports = (text: string) =>
    ts
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => ![...importable, ...aliases].includes(fileName))
      .map(({ fileName, pos }) => ({
        span: { start: pos, length: fileName.length + 2 },
        message: `'${fileName}' can't be imported here. These can: ${importable.join(', ')}.`,
      }))

  return {
    check(text: string) {
      const forbidden = forbiddenImports(text)
      const found = [...serviceFor(text).getSyntacticDiagnostics(FILE), ...service.getSemanticDiagnostics(FILE)]
      const problems = found.map(({ start = 0, length = 0, code, messageText }) => ({
        span: { start, length },
        message: NOT_IN_THIS_RUNTIME.includes(code)
          ? `'${text.slice(start, start + length)}' doesn't exist where your server runs.`
          : ts.flattenDiagnosticMessageText(messageText, '\n'),
      }))
      return [...forbidden, ...problems.filter(({ span }) => !forbidden.some((each) => each.span.start === span.start))]
    },

    complete(text: string, at: number) {
      const entries = serviceFor(text).getCompletionsAtPosition(FILE, at, PREFERENCES)?.entries ?? []
      return entries.filter(({ name, source }) => !/^[_~]/.test(name) && (!source || importable.includes(source)))
    },

    detail(text: string, at: number, { name, source, data }: Entry) {
      const details = serviceFor(text).getCompletionEntryDetails(FILE, at, name, FORMAT, source, PREFERENCES, data)
      const edits = details?.codeActions?.[0]?.changes.flatMap(({ textChanges }) => textChanges) ?? []
      return { ...describe(details ?? {}), edits }
    },

    hover(text: string, at: number) {
      const info = serviceFor(text).getQuickInfoAtPosition(FILE, at)
      return info && { ...describe(info), span: info.textSpan }
    },

    signatures(text: string, at: number) {
      const help = serviceFor(text).getSignatureHelpItems(FILE, at)
      if (!help) return undefined
      const signatures = help.items.map((item) => {
        const parameters = item.parameters.map(({ displayParts }) => ({ label: join(displayParts) }))
        const list = parameters.map(({ label }) => label).join(', ')
        const label = join(item.prefixDisplayParts) + list + join(item.suffixDisplayParts)
        return { label, parameters, documentation: join(item.documentation) }
      })
      return { signatures, activeSignature: help.selectedItemIndex, activeParameter: help.argumentIndex }
    },
  }
}

const describe = ({ displayParts, documentation }: Described) => ({
  // Remove the "(alias)" and "import x" parts, which tell the reader nothing.
  code: join(displayParts).replace(/^\(alias\) |\n(?:import|export) \w+$/g, ''),
  words: join(documentation),
})

/** A `{@link}` leads nowhere here, so only its label stays, or else its target. */
const join = (parts: Part[] = []) =>
  parts
    .filter(({ kind }, at) => kind !== 'link' && !(kind === 'linkName' && parts[at + 1]?.kind === 'linkText'))
    .map(({ text }) => text)
    .join('')
