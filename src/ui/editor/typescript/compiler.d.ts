/** Monaco ships TypeScript 5 with no types, and the project's own compiler has no JavaScript API. This is what we use. */
declare module 'monaco-editor/languages/features/typescript/lib/typescriptServices' {
  export interface Span {
    start: number
    length: number
  }
  export interface Part {
    kind: string
    text: string
  }
  export interface Described {
    displayParts?: Part[]
    documentation?: Part[]
  }
  export interface Entry {
    name: string
    kind: string
    sortText: string
    replacementSpan?: Span
    /** The module to import it from, when the file doesn't yet. */
    source?: string
    data?: unknown
  }
  interface Details extends Described {
    codeActions?: { changes: { textChanges: { span: Span; newText: string }[] }[] }[]
  }
  interface Signature extends Described {
    prefixDisplayParts: Part[]
    suffixDisplayParts: Part[]
    parameters: Described[]
  }
  interface Diagnostic extends Partial<Span> {
    code: number
    messageText: unknown
  }
  interface LanguageService {
    getSyntacticDiagnostics(file: string): Diagnostic[]
    getSemanticDiagnostics(file: string): Diagnostic[]
    getCompletionsAtPosition(file: string, at: number, preferences: object): { entries: Entry[] } | undefined
    getCompletionEntryDetails(
      file: string,
      at: number,
      name: string,
      format: object,
      source: string | undefined,
      preferences: object,
      data: unknown,
    ): Details | undefined
    getQuickInfoAtPosition(file: string, at: number): (Described & { textSpan: Span }) | undefined
    getSignatureHelpItems(
      file: string,
      at: number,
    ): { items: Signature[]; selectedItemIndex: number; argumentIndex: number } | undefined
  }
  export interface Statement {
    name?: { text: string }
    declarationList?: { declarations: { name: { text: string } }[] }
    getText(): string
    getFullText(): string
  }
  export const typescript: {
    ScriptSnapshot: { fromString(text: string): unknown }
    ScriptTarget: { Latest: number }
    convertCompilerOptionsFromJson(json: object, folder: string): { options: object }
    createLanguageService(host: object): LanguageService
    createProgram(roots: string[], options: object, host: object): unknown
    createSourceFile(name: string, text: string, target: unknown, parents?: boolean): { statements: Statement[] }
    flattenDiagnosticMessageText(message: unknown, newLine: string): string
    isInterfaceDeclaration(statement: Statement): boolean
    isTypeAliasDeclaration(statement: Statement): boolean
    preProcessFile(text: string): { importedFiles: { fileName: string; pos: number }[] }
  }
}

declare module 'monaco-editor/languages/features/typescript/lib/lib' {
  export const libFileMap: Record<string, string>
}
