const MOST_ITEMS = 50
const MOST_NAMES = 15

export const plural = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`

export const nameSome = (names: string[]) =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '')

export const firstOf = <Item>(items: Item[], limit: number) => ({
  shown: items.slice(0, limit),
  note: items.length > limit ? ` Showing the first ${limit}.` : '',
})

/** The first `limit` of sorted items and those that tie with the last, since a cut through a tie invents a winner. */
export function topWithTies<Item>(sorted: Item[], limit: number, valueOf: (item: Item) => unknown) {
  const last = sorted[limit - 1]
  const end = last === undefined ? sorted.length : sorted.findLastIndex((item) => valueOf(item) === valueOf(last)) + 1
  const { shown, note } = firstOf(sorted, Math.min(end, MOST_ITEMS))
  const tie = end > limit ? ` A tie at place ${limit} runs to place ${end}.` : ''
  return { shown, note: tie + note }
}

export interface Group {
  value: string
  count: number
  members: string[]
}

/**
 * Gives the groups, largest first, with their members, which a model would ask for next. If the limit cuts some off,
 * the note names the smallest.
 */
export function tally(groups: Group[], limit: number) {
  const sorted = groups.toSorted((a, b) => b.count - a.count)
  const { shown, note } = topWithTies(sorted, limit, ({ count }) => count)
  const least = sorted.at(-1)?.count
  const fewest = sorted.filter(({ count }) => count === least).map(({ value }) => value)
  return {
    counts: Object.fromEntries(shown.map(({ value, count }) => [value, count])),
    members: Object.fromEntries(
      sorted
        .slice(0, limit)
        .filter(({ count }) => count > 0)
        .map(({ value, members }) => [value, nameSome(members)]),
    ),
    note: note + (shown.at(-1)?.count !== least ? ` Fewest, with ${least}: ${nameSome(fewest)}.` : ''),
  }
}
