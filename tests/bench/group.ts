import type { Browser } from '@playwright/test'
import type { Dataset } from '../../src/dataset/monster.ts'
import type { Row } from './report.ts'

export interface Bench {
  browser: Browser
  /** The folder of the built site. */
  dist: string
  /** What the site was built from. */
  dataset: Dataset
  repeats: number
}

/** The default export of each file in `groups/`. The file's name is the group's name. */
export type Group = (bench: Bench) => Promise<Row[]>
