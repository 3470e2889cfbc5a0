import { strToU8, zipSync } from 'fflate'

const FOLDER = 'my-mcp-server'

/** `files` is all of the project but the learner's code, by path. */
export function zipProject(files: Record<string, string>, code: string) {
  const entries = Object.entries({ 'server.ts': code, ...files })
  const bytes = zipSync(Object.fromEntries(entries.map(([path, text]) => [`${FOLDER}/${path}`, strToU8(text)])))
  return { name: `${FOLDER}.zip`, bytes }
}
