import type { ProbeContext } from '../probe.ts'

interface Monster {
  name: string
  habitat: string
  weakness: string
}

/** The first, middle and last monsters, so that a hard-coded answer fails. */
export async function someMonsters(context: ProbeContext) {
  const all = await context.sql<Monster>('SELECT name, habitat, weakness FROM monsters ORDER BY name')
  return [0, 0.5, 1].flatMap((share) => all[Math.floor(share * (all.length - 1))] ?? [])
}

/** Each habitat with its monsters, the one with the most first. */
export const habitatsOf = (context: ProbeContext) =>
  context.sql<{ habitat: string; names: string[] }>(
    'SELECT habitat, json_agg(name ORDER BY name) AS names FROM monsters GROUP BY habitat ORDER BY count(*) DESC, habitat',
  )

/** Whether the text holds the value, as it is or as JSON writes it. */
export const mentions = (text: string, value: string) =>
  text.includes(value) || text.includes(JSON.stringify(value).slice(1, -1))
