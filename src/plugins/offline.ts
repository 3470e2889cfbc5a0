import { createHash } from 'node:crypto'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import type { Plugin } from 'vite'
import { FORMAT, MANIFEST, PAGE, WORKER, type Manifest, type SiteFile } from '../features/offline/manifest.ts'
import { fingerprint } from './cache.ts'

const STAMP = /(?<=<meta name="build" content=")[^"]*/

/** Adds the service worker and the list of files to a built site. */
export function offlinePlugin(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs: { name: 'build', content: 'unknown' }, injectTo: 'head' }],
    writeBundle: ({ dir }) => prepareForOffline(dir!),
  }
}

/** Works on the folder, since only there are all files in their final form, those of `public/` included. */
export async function prepareForOffline(folder: string) {
  const found = await readdir(folder, { recursive: true })
  // Hosts hide dotfiles.
  const paths = found.map((path) => path.replaceAll(sep, '/')).filter((path) => !/(^|\/)\./.test(path))
  const files: SiteFile[] = []
  // The page comes last: storing it is what completes a copy.
  for (const path of [...paths.filter((path) => ![PAGE, MANIFEST, WORKER].includes(path)).sort(), PAGE]) {
    if (!(await stat(join(folder, path))).isFile()) continue
    const body = await readFile(join(folder, path))
    files.push({ path, bytes: body.length, sha256: createHash('sha256').update(body).digest('base64') })
  }

  const manifest: Manifest = { format: FORMAT, build: fingerprint(JSON.stringify(files)), files }
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest))
  await writeFile(join(folder, PAGE), (await readFile(join(folder, PAGE), 'utf8')).replace(STAMP, manifest.build))

  const rootFiles = files.map(({ path }) => path).filter((path) => !path.startsWith('assets/'))
  await build({
    input: fileURLToPath(new URL('../features/offline/service-worker.ts', import.meta.url)),
    transform: { define: { ROOT_FILES: JSON.stringify(rootFiles) } },
    output: { file: join(folder, WORKER), format: 'iife', minify: true },
  })
}
