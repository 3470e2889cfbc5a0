import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, existsSync, openAsBlob } from 'node:fs'
import { copyFile, mkdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { Plugin } from 'vite'
import { checkWeights, DEFAULT_WEIGHTS, MODEL_FOLDER, OFFER, type Offer, type RemoteFile } from '../host/tab/files.ts'

async function describe(path: string, name = basename(path)): Promise<RemoteFile> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path), hash)
  return { name, url: encodeURIComponent(name), bytes: (await stat(path)).size, sha256: hash.digest('hex') }
}

/** The path of the weights that `MODEL` names: a GGUF file, or `default`, which is downloaded once and checked. */
export async function findWeights(model: string, weights = DEFAULT_WEIGHTS, cache = '.cache/model') {
  if (model.trim().toLowerCase() !== 'default') {
    if (!existsSync(model) || !(await stat(model)).isFile())
      throw new Error(`MODEL is ${model}, but there is no such file. Give a GGUF file, or "default".`)
    await checkWeights(await openAsBlob(model), model)
    return model
  }
  const path = join(cache, weights.name)
  if (existsSync(path)) return path
  const { host } = new URL(weights.url)
  const response = await fetch(weights.url).catch((cause: unknown) => {
    throw new Error(`Could not reach ${host} for ${weights.name}.`, { cause })
  })
  if (!response.ok || !response.body) throw new Error(`${host} did not send ${weights.name} (${response.status}).`)
  const partial = `${path}.part`
  await mkdir(cache, { recursive: true })
  try {
    await response.body.pipeTo(Writable.toWeb(createWriteStream(partial))).catch((cause: unknown) => {
      throw new Error(`The download of ${weights.name} broke off.`, { cause })
    })
    if ((await describe(partial)).sha256 !== weights.sha256)
      throw new Error(`${weights.name} failed its SHA-256 check.`)
    await rename(partial, path)
  } finally {
    await rm(partial, { force: true })
  }
  return path
}

/** The offer, and the path of each file that the site itself serves, by name. */
async function gather(model?: string) {
  const esm = dirname(createRequire(import.meta.url).resolve('@wllama/wllama'))
  const paths = new Map<string, string>()
  function serve(path: string, name = basename(path)) {
    paths.set(name, path)
    return describe(path, name)
  }
  const offer: Offer = {
    format: 1,
    library: await serve(join(esm, 'index.min.js'), 'wllama.js'),
    wasm: await serve(join(esm, 'wasm/wllama.wasm')),
    weights: model ? await serve(await findWeights(model)) : DEFAULT_WEIGHTS,
  }
  return { offer, paths }
}

/** Writes the model's folder into a built site. With `model`, the weights go there too. */
export async function writeModelFolder(site: string, model?: string) {
  const { offer, paths } = await gather(model)
  await mkdir(join(site, MODEL_FOLDER), { recursive: true })
  for (const [name, path] of paths) await copyFile(path, join(site, MODEL_FOLDER, name))
  await writeFile(join(site, OFFER), JSON.stringify(offer))
}

/** Puts the engine of the model in the tab beside the site, and the weights too if `MODEL` is set. */
export function modelPlugin(model = process.env.MODEL): Plugin {
  return {
    name: 'model',
    writeBundle: { sequential: true, handler: ({ dir }) => writeModelFolder(dir!, model) },
    configureServer({ middlewares }) {
      let gathered: ReturnType<typeof gather> | undefined
      middlewares.use(`/${MODEL_FOLDER}`, ({ url = '' }, response, next) => {
        ;(gathered ??= gather(model))
          .then(async ({ offer, paths }) => {
            const path = paths.get(decodeURIComponent(url.slice(1)))
            if (path) await pipeline(createReadStream(path), response)
            else if (url === `/${basename(OFFER)}`) response.end(JSON.stringify(offer))
            else next()
          })
          .catch(next)
      })
    },
  }
}
