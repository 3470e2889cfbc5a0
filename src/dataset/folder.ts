import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { SourceFile } from './bestiary.ts'

const MARKDOWN = /\.(?:md|markdown)$/i
const LICENCE = /^(?:licen[cs]e|copying)(?:\.|$)/i
const NOT_A_MONSTER = /^(?:\.|(?:readme|licen[cs]e|copying|changelog|contributing)\.)/i

interface Source {
  files: SourceFile[]
  licence?: string
}

/** Reads the monsters under `dataset/`, as in a clone of RAGmonsters, or else those directly in the folder. */
export async function readFolder(folder: string): Promise<Source> {
  if (!(await isFolder(folder))) {
    throw new Error(`DATASET must be "ragmonsters", "sample" or a folder, and there is no folder at ${folder}.`)
  }
  const nested = join(folder, 'dataset')
  for (const place of (await isFolder(nested)) ? [nested, folder] : [folder]) {
    const files = await readMonsterFiles(place)
    if (files.length > 0) return { files, licence: (await readLicence(place)) ?? (await readLicence(folder)) }
  }
  throw new Error(`${folder} holds no monsters. Put one .md file in it for each.`)
}

export async function readLicence(folder: string): Promise<string | undefined> {
  const name = (await fileNames(folder)).find((name) => LICENCE.test(name))
  return name && readFile(join(folder, name), 'utf8')
}

async function readMonsterFiles(folder: string): Promise<SourceFile[]> {
  const files: SourceFile[] = []
  for (const name of await fileNames(folder)) {
    if (MARKDOWN.test(name) && !NOT_A_MONSTER.test(name)) {
      files.push({ name, text: await readFile(join(folder, name), 'utf8') })
    }
  }
  return files
}

async function fileNames(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true })
  return entries.flatMap((entry) => (entry.isDirectory() ? [] : [entry.name])).sort()
}

async function isFolder(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined)
  return found?.isDirectory() ?? false
}
