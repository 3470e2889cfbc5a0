import { clickToResult, domainKinds, type Kind } from '../calls.ts'
import type { Bench } from '../group.ts'

export default function connections(bench: Bench) {
  const oneMonster = domainKinds(bench.dataset.monsters)['one monster']
  const over =
    (settings): Kind =>
    (turn) => ({ ...oneMonster(turn), settings })
  return clickToResult(bench, {
    'one monster, over HTTP': over({ transport: 'http' }),
    'one monster, in 2025-11-25': over({ revision: '2025-11-25' }),
    'one monster, over HTTP in 2025-11-25': over({ transport: 'http', revision: '2025-11-25' }),
  })
}
