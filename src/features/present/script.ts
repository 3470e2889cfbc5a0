// The script is what Present plays: the built-in demo, the speaker's own, or one that came from a file or a link.
import { create } from 'zustand'
import type { ExploreTarget } from '../../lessons/scene.ts'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import type { Demo, DemoBeat } from '../demo/format.ts'
import { useMyDemo } from '../demo/store.ts'
import { SCENES, type Beat, type Scene } from './demo.ts'

export type Source = 'built-in' | 'mine' | 'opened'

/** An opened demo is kept apart, so that it never replaces the speaker's own. */
export const useSource = create<{ source: Source; opened?: Demo }>(() => ({ source: 'built-in' }))

/** A beat with its scene, and its number there, from 1. */
export type PlacedBeat = Beat & { scene: Scene; number: number }

const scriptOf = (title: string, scenes: Scene[]) => ({
  title,
  scenes,
  beats: scenes.flatMap((scene) => scene.beats.map((beat, at): PlacedBeat => ({ ...beat, scene, number: at + 1 }))),
})

const BUILT_IN = scriptOf('MCP servers, live in ten minutes', SCENES)

export const builtInBeat = (id: string) => SCENES.flatMap(({ beats }) => beats).find((beat) => beat.id === id)

/** The beat as it plays while it has no title or notes of its own. Undefined for a built-in one that this version lacks. */
export function plainBeat(beat: DemoBeat): Beat | undefined {
  if (beat.is === 'built-in') return builtInBeat(beat.id)
  if (beat.is === 'comparison') {
    const say = beat.show === 'lanes' ? 'The same question, on both servers' : 'What each answer cost'
    return { say, show: beat.show, question: beat.question }
  }
  const { caller, revision, transport, kind, name, args } = beat
  const { id, variantOf } = serverInfo(beat.server)
  const spot = {
    server: variantOf ?? id,
    naive: variantOf !== undefined,
    ...(caller && { caller }),
    ...(revision && { revision }),
    ...(transport && { transport }),
    [kind]: name,
    args,
  } as ExploreTarget
  return { say: `${serverLabel(id)}: ${name}`.slice(0, 100), show: 'answer', spot, whole: true }
}

const scripts = new WeakMap<Demo, typeof BUILT_IN>()

/** Each beat is a scene of its own, so that the number keys go to it. */
function scriptOfDemo(demo: Demo) {
  const beats = demo.beats.flatMap((each) => {
    const beat = plainBeat(each)
    return beat ? { ...beat, say: each.title.trim() || beat.say, notes: each.notes.trim() || beat.notes } : []
  })
  const scenes = beats.map((beat, at) => ({ id: String(at + 1), title: String(at + 1), beats: [beat] }))
  return scriptOf(demo.title.trim() || 'Untitled demo', scenes)
}

/** Undefined for the built-in demo. */
function currentDemo({ source, opened } = useSource.getState(), mine = useMyDemo.getState()) {
  return { 'built-in': undefined, mine, opened }[source]
}

function scriptFor(demo?: Demo) {
  if (!demo) return BUILT_IN
  const known = scripts.get(demo) ?? scriptOfDemo(demo)
  scripts.set(demo, known)
  return known
}

export const script = () => scriptFor(currentDemo())
export const useScript = () => scriptFor(currentDemo(useSource(), useMyDemo()))
