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

/** Returns a folder that holds the files from `make`, which is called only when the inputs have changed. */
export async function cached(
  name: string,
  inputs: Content[],
  make: () => Promise<Record<string, Content>>,
): Promise<string> {
  const folder = join(ROOT, `${name}-${fingerprint(...inputs)}`)
  if (existsSync(folder)) return folder

  const files = await make()
  await mkdir(ROOT, { recursive: true })
  // Several processes may be making the same folder. Renaming is atomic, so each sees a complete one.
  // The first one wins.
  const temporary = await mkdtemp(`${folder}-draft-`)
  try {
    for (const [file, content] of Object.entries(files)) await writeFile(join(temporary, file), content)
    await rename(temporary, folder)
  } catch (error) {
    await rm(temporary, { recursive: true, force: true })
    if (!existsSync(folder)) throw error
  }
  return folder
}
