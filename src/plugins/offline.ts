import { createHash } from 'node:crypto'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import type { Plugin } from 'vite'
import { FORMAT, MANIFEST, PAGE, WORKER, type Manifest, type SiteFile } from '../features/offline/manifest.ts'
import { MODEL_FOLDER } from '../host/tab/files.ts'
import { fingerprint } from './cache.ts'
import { mustReplace } from './patch.ts'

/** Only other sites show it. */
const SOCIAL_CARD = 'social-card.png'
const BUILD_ID = /(?<=<meta name="build" content=")[^"]*/g

/** Adds the service worker and the list of files to a built site. */
export function offlinePlugin(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs: { name: 'build', content: 'unknown' }, injectTo: 'head' }],
    writeBundle: ({ dir }) => prepareForOffline(dir!),
  }
}

/**
 * Reads the output folder rather than the bundle, because only the folder has every final file, including `public/`.
 */
export async function prepareForOffline(folder: string) {
  const found = await readdir(folder, { recursive: true })
  // Static hosts don't serve dotfiles, and the model is downloaded only on request.
  const paths = found
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)\./.test(path) && !path.startsWith(MODEL_FOLDER))
  const files: SiteFile[] = []
  // The page is listed last, because an offline copy counts as complete once the page is stored.
  for (const path of [...paths.filter((path) => ![PAGE, MANIFEST, WORKER, SOCIAL_CARD].includes(path)).sort(), PAGE]) {
    if (!(await stat(join(folder, path))).isFile()) continue
    const body = await readFile(join(folder, path))
    files.push({ path, bytes: body.length, sha256: createHash('sha256').update(body).digest('base64') })
  }

  const manifest: Manifest = { format: FORMAT, build: fingerprint(JSON.stringify(files)), files }
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest))
  const page = await readFile(join(folder, PAGE), 'utf8')
  await writeFile(join(folder, PAGE), mustReplace(page, BUILD_ID, manifest.build, PAGE))

  const rootFiles = files.map(({ path }) => path).filter((path) => !path.startsWith('assets/'))
  await build({
    input: fileURLToPath(new URL('../features/offline/service-worker.ts', import.meta.url)),
    transform: { define: { ROOT_FILES: JSON.stringify(rootFiles) } },
    output: { file: join(folder, WORKER), format: 'iife', minify: true },
  })
}
