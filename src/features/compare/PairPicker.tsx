import { MY_SERVER, serverLabel } from '../../servers/registry.ts'
import { setTargets, useCompare } from './store.ts'
import { useHost } from '../connections/store.ts'

const PAIRS = [
  ['sql', 'monsters'],
  ['monsters', MY_SERVER.id],
  ['sql', MY_SERVER.id],
] as const

/** There is a choice only once the learner has run a server. */
export function PairPicker({ disabled }: { disabled: boolean }) {
  const hasRun = useHost((host) => host.runs > 0)
  const chosen = useCompare(({ targets }) => targets.map(({ server }) => server).join())
  if (!hasRun) return null
  return (
    <select
      className="push small"
      aria-label="Servers to compare"
      value={chosen}
      disabled={disabled}
      onChange={({ target }) => setTargets(PAIRS[target.selectedIndex] ?? PAIRS[0])}
    >
      {PAIRS.map((pair) => (
        <option key={pair.join()} value={pair.join()}>
          {pair.map(serverLabel).join(' and ')}
        </option>
      ))}
    </select>
  )
}
