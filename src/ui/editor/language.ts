import type { editor, IDisposable } from 'monaco-editor/editor'

export interface Table {
  schema: string
  name: string
  columns: { name: string; type: string }[]
}

/** What an editor knows about its text. */
export interface EditorContext {
  schema?: object
  tables?: Table[]
}

/** The exports of a file in `languages/`. Its name is the language's id, and loading it registers the language. */
export interface Language {
  /** Starts completion and checks for one text. */
  assist?: (model: editor.ITextModel, context: EditorContext) => IDisposable[]
}
