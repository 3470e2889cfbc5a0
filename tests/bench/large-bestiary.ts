import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const SAMPLE = new URL('../../src/dataset/sample/', import.meta.url)
const BREEDS = ['Ashen', 'Bristly', 'Crested', 'Dappled', 'Elder', 'Feral', 'Gilded', 'Horned', 'Ivory', 'Jaded']

/** Writes ten breeds of each of the sample's 30 monsters. Each has a name, a look and a height of its own. */
export function writeLargeBestiary(folder: string) {
  mkdirSync(folder, { recursive: true })
  for (const file of readdirSync(SAMPLE)) {
    const text = readFileSync(new URL(file, SAMPLE), 'utf8')
    BREEDS.forEach((breed, place) => {
      const bred = text
        .replace('# ', `# ${breed} `)
        .replace('**Appearance**: ', `$&${breed} all over. `)
        .replace(/(?<=\*\*Height\*\*: )[\d.]+(?= meters)/, (metres) => (Number(metres) * (1 + place / 10)).toFixed(2))
      writeFileSync(join(folder, `${breed.toLowerCase()}-${file}`), bred)
    })
  }
}
