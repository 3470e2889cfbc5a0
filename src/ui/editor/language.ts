import type { editor, IDisposable } from 'monaco-editor/editor'

export interface Table {
  schema: string
  name: string
  columns: { name: string; type: string }[]
}

/** What an editor uses for completion and validation. */
export interface EditorContext {
  schema?: object
  tables?: Table[]
}

/** Starts completion and validation for one editor's text. */
export type Assist = (model: editor.ITextModel, context: EditorContext) => IDisposable[]

/** The exports of a file in `languages/`, whose name is the language's id. */
export interface Language {
  /** Called once. Registers the language with Monaco, and starts its worker if it has one. */
  setUp(): Assist
}
