import { zipSync, type Zippable } from 'fflate'

const FOLDER = 'my-mcp-server'

export async function zipProject(files: Map<string, string | Blob>) {
  const entries: Zippable = {}
  for (const [path, content] of files)
    entries[`${FOLDER}/${path}`] = new Uint8Array(await new Blob([content]).arrayBuffer())
  return { name: `${FOLDER}.zip`, bytes: zipSync(entries) }
}
