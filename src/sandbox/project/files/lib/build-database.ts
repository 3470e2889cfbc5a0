// Builds the database in `.cache/`, unless it is there for this data and schema already, and prints where it is.
import { readFile } from 'node:fs/promises'
import { buildAssets } from '../../../../plugins/assets.ts'

/** Nothing here is downloaded, so packing may as well be quick. */
const PACKING_LEVEL = 1

const dataset = JSON.parse(await readFile(new URL('../data/monsters.json', import.meta.url), 'utf8'))
const { paths } = await buildAssets(dataset, PACKING_LEVEL)
console.log(JSON.stringify(paths))
