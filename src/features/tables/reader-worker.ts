import { expose } from 'comlink'
import type { Choice } from '../../tables/choice.ts'
import { readFiles } from '../../tables/read-files.ts'

let files: Awaited<ReturnType<typeof readFiles>>

const reader = {
  read: async (...args: Parameters<typeof readFiles>) => (files = await readFiles(...args)).previews,
  convert: (at: number, choices: (Choice | undefined)[]) => files.convert(at, choices),
}
export type Reader = typeof reader

expose(reader)
