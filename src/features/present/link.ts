import { messageOf } from '../../host/failure.ts'
import type { Link } from '../router/link.ts'
import { pack } from '../router/pack.ts'
import type { Address } from '../router/router.ts'
import { parseDemo, writeDemo } from './demo-file.ts'
import { SCENES } from './demo.ts'
import { usePresenting } from './presenting.ts'
import { script, useSource } from './script.ts'
import { cue, leaveStage, LOBBY, usePresent } from './store.ts'

function readOwnDemo(demo: string, beat?: string) {
  try {
    const mine = demo.trim().toLowerCase() === 'mine'
    useSource.setState(mine ? { source: 'mine' } : { source: 'opened', opened: parseDemo(demo) })
  } catch (error) {
    return cue(LOBBY, `This link could not be opened. ${messageOf(error)}`)
  }
  if (beat === undefined) return cue(LOBBY)
  if (script().beats[Number(beat) - 1]) return cue(Number(beat) - 1)
  cue(LOBBY, 'This link names no beat of the demo.')
}

function write(): Link['params'] {
  const { source, opened } = useSource.getState()
  const { at } = usePresent.getState()
  if (source === 'built-in') {
    const { scene, number = 1 } = script().beats[at] ?? {}
    return { ...(scene && { scene: scene.id }), ...(number > 1 && { beat: String(number) }) }
  }
  const place = at === LOBBY ? undefined : { beat: String(at + 1) }
  if (source === 'mine' || !opened) return { demo: 'mine', ...place }
  try {
    // An opened demo is not stored, so the address is what takes it through a reload.
    const z = pack({ demo: writeDemo(opened), ...place })
    return z ? { z } : {}
  } catch {
    // One that holds a secret stays out of the address bar.
    return {}
  }
}

export const presentAddress: Address = {
  view: 'present',
  read(params) {
    if (params.demo !== undefined) return readOwnDemo(params.demo, params.beat)
    const id = params.scene?.trim().toLowerCase()
    if (!id) return cue(usePresenting.getState() ? usePresent.getState().at : LOBBY)
    useSource.setState({ source: 'built-in' })
    const at = script().beats.findIndex(({ scene, number }) => scene.id === id && number === Number(params.beat ?? 1))
    if (at >= 0) return cue(at)
    cue(LOBBY, `This link names no beat of the demo. The scenes are ${SCENES.map((scene) => scene.id).join(', ')}.`)
  },
  write,
  // The whole demo is one step in the history, so Back leaves it.
  step: () => '',
  leave: leaveStage,
  stores: [usePresent, useSource],
}
