// Only these parts of Monaco are shipped.
import 'monaco-editor/features/bracketMatching/register'
import 'monaco-editor/features/codicon/register'
import 'monaco-editor/features/comment/register'
import 'monaco-editor/features/hover/register'
import 'monaco-editor/features/linesOperations/register'
import 'monaco-editor/features/parameterHints/register'
import 'monaco-editor/features/snippet/register'
import 'monaco-editor/features/wordOperations/register'
// features/suggest holds only the inline kind.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController'

globalThis.MonacoEnvironment = {
  getWorker: () => new Worker(new URL('./editor-worker.ts', import.meta.url), { type: 'module' }),
}
