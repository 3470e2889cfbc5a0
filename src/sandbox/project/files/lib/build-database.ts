// Builds the database in `.cache/`, unless it is there for this data and schema already, and prints where it is.
import { readFile } from 'node:fs/promises'
import { buildAssets } from '../../../../plugins/assets.ts'

/** These files are never downloaded, so the fastest compression will do. */
const ZSTD_LEVEL = 1

const dataset = JSON.parse(await readFile(new URL('../data/monsters.json', import.meta.url), 'utf8'))
const { paths } = await buildAssets(dataset, ZSTD_LEVEL)
console.log(JSON.stringify(paths))
