import { privateParams } from '../router/router.ts'
// A demo as a file and as a link. Both hold the same JSON, and reading one runs nothing.
import { Demo, DEMO_LIMITS } from '../demo/format.ts'
import { holdsSecret } from '../router/holds-secret.ts'
import { shareUrl } from '../share/share.ts'
import { parseExported, readExported } from '../storage/exported-file.ts'
import { builtInBeat } from './script.ts'

const FORMAT = {
  name: 'mcp-playground-demo',
  version: 1,
  madeBy: 'Save as a file in Present',
  maxBytes: DEMO_LIMITS.bytes,
  contents: Demo.superRefine(({ beats }, context) => {
    for (const [at, beat] of beats.entries())
      if (beat.is === 'built-in' && !builtInBeat(beat.id))
        context.addIssue({ code: 'custom', path: ['beats', at, 'id'], message: 'No built-in beat has this id' })
  }),
}

export const readDemoFile = (file: Blob) => readExported(file, FORMAT)
export const parseDemo = (text: string) => parseExported(text, FORMAT, 'The demo')

const textsIn = (value: unknown): string[] =>
  typeof value === 'object' && value !== null ? Object.entries(value).flat().flatMap(textsIn) : [String(value)]

/** Throws if a secret was pasted into it. */
export function writeDemo(demo: Demo, indent?: number) {
  const at = [demo.title, ...demo.beats].findIndex((part) => textsIn(part).some(holdsSecret))
  if (at >= 0)
    throw new Error(`${at === 0 ? 'The title' : `Beat ${at}`} seems to hold an API key or a token. Remove it first.`)
  return JSON.stringify({ format: FORMAT.name, version: FORMAT.version, ...demo }, null, indent)
}

export function linkToDemo(demo: Demo) {
  if (privateParams({ demo: writeDemo(demo) }).length > 0)
    throw new Error('This demo may be about your own tables, which never enter a link. Save it as a file instead.')
  const url = shareUrl({ view: 'present', params: { demo: writeDemo(demo) } })
  if (!url) throw new Error('This demo is too long for a link. Save it as a file instead.')
  return url
}
