import type { Address } from '../router/router.ts'
import { BEATS, SCENES } from './demo.ts'
import { usePresenting } from './presenting.ts'
import { cue, leaveStage, LOBBY, paramsOfBeat, usePresent } from './store.ts'

export const presentAddress: Address = {
  view: 'present',
  read(params) {
    const id = params.scene?.trim().toLowerCase()
    if (!id) return cue(usePresenting.getState() ? usePresent.getState().at : LOBBY)
    const at = BEATS.findIndex(({ scene, number }) => scene.id === id && number === Number(params.beat ?? 1))
    if (at >= 0) return cue(at)
    cue(LOBBY, `This link names no beat of the demo. The scenes are ${SCENES.map((scene) => scene.id).join(', ')}.`)
  },
  write: paramsOfBeat,
  // The whole demo is one step in the history, so Back leaves it.
  step: () => '',
  leave: leaveStage,
  stores: [usePresent],
}
