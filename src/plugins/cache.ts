import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('../../.cache/db', import.meta.url))

type Content = string | Uint8Array

export function fingerprint(...inputs: Content[]): string {
  return inputs
    .reduce((hash, input) => hash.update(input), createHash('sha256'))
    .digest('hex')
    .slice(0, 12)
}

/** Gives a folder of the files that `make` returns, making them only when the inputs are new. */
export async function cached(
  name: string,
  inputs: Content[],
  make: () => Promise<Record<string, Content>>,
): Promise<string> {
  const folder = join(ROOT, `${name}-${fingerprint(...inputs)}`)
  if (existsSync(folder)) return folder

  const files = await make()
  await mkdir(ROOT, { recursive: true })
  // Several processes may be making the same folder. A rename shows it whole or not at all, and the first one wins.
  const draft = await mkdtemp(`${folder}-draft-`)
  try {
    for (const [file, content] of Object.entries(files)) await writeFile(join(draft, file), content)
    await rename(draft, folder)
  } catch (error) {
    await rm(draft, { recursive: true, force: true })
    if (!existsSync(folder)) throw error
  }
  return folder
}
