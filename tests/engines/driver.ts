/** The little that the main path needs of a browser. */
export interface Driver {
  goto(url: string): Promise<unknown>
  reload(): Promise<unknown>
  /** Runs a function's body in the page, with `arguments`. */
  evaluate(script: string, ...args: string[]): Promise<unknown>
  /** A real click. It may fail while the element is missing or covered. */
  click(xpath: string): Promise<unknown>
  press(key: 'Escape' | 'ArrowRight'): Promise<unknown>
  /** Selects all in the focused field, and types over it. */
  typeOver(text: string): Promise<unknown>
  screenshot(): Promise<Uint8Array>
  /** The uncaught errors since it was last asked. */
  takeErrors(): Promise<unknown[]>
  close(): Promise<unknown>
}
