// A fault may show only when several arguments are set together.
import type { Change } from './arguments.ts'

const MAX_COMBINATIONS = 64
/** An input with more values than this names things, such as habitats, and is no switch. */
const MAX_MODES = 4

/** Few rows, in which each value of an input meets each value of every switch. */
function inPairs(options: Change[][]) {
  let unmet = options.flatMap((one, index) =>
    options
      .slice(index + 1)
      .filter((other) => Math.min(one.length, other.length) <= MAX_MODES)
      .flatMap((other) => one.flatMap((first) => other.map((second) => [first, second]))),
  )
  const rows: Change[][] = []
  while (unmet.length > 0) {
    const row = new Map<Change[0], Change>()
    unmet = unmet.filter((pair) => {
      const fits = pair.every((change) => (row.get(change[0]) ?? change) === change)
      if (fits) for (const change of pair) row.set(change[0], change)
      return !fits
    })
    rows.push([...row.values()])
  }
  return rows
}

/**
 * Ways to make two or more of the changes at once: all of them, or if they are too many, pairs. A row of pairs sets many
 * inputs, so it takes only the changes that are `accepted`: one refused value would waste the row.
 */
export function combinations(changes: Change[], accepted: (change: Change) => boolean = () => true) {
  const byInput = (some: Change[]) =>
    [...new Set(some.map(([input]) => input))].map((input) => some.filter(([each]) => each === input))
  const options = byInput(changes)
  if (options.reduce((count, { length }) => count * (length + 1), 1) > MAX_COMBINATIONS)
    return inPairs(byInput(changes.filter(accepted)))
  return options
    .reduce<Change[][]>((rows, values) => rows.flatMap((row) => [row, ...values.map((each) => [...row, each])]), [[]])
    .filter(({ length }) => length > 1)
}
