import type { Plugin } from 'vite'
import { SCHEMA_FILE, taskFileSchema } from '../evals/tasks/format.ts'

/** Publishes the task file's JSON Schema beside the page, where an exported file's `$schema` points. */
export function taskSchemaPlugin(): Plugin {
  const source = () => JSON.stringify(taskFileSchema(), null, 2)
  return {
    name: 'task-schema',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: SCHEMA_FILE, source: source() })
    },
    configureServer({ middlewares }) {
      middlewares.use(`/${SCHEMA_FILE}`, (_, response) => response.end(source()))
    },
  }
}
