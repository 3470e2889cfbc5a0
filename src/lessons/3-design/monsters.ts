import type { ProbeLab } from '../probe.ts'

interface Monster {
  name: string
  habitat: string
  weakness: string
}

/** From the start, the middle and the end, so that no one answer fits them all. */
export async function someMonsters(lab: ProbeLab) {
  const all = await lab.sql<Monster>('SELECT name, habitat, weakness FROM monsters ORDER BY name')
  return [0, 0.5, 1].flatMap((share) => all[Math.floor(share * (all.length - 1))] ?? [])
}

/** The fullest first. */
export const habitatsOf = (lab: ProbeLab) =>
  lab.sql<{ habitat: string; names: string[] }>(
    'SELECT habitat, json_agg(name ORDER BY name) AS names FROM monsters GROUP BY habitat ORDER BY count(*) DESC, habitat',
  )

/** Whether the text holds the value, as it is or as JSON writes it. */
export const mentions = (text: string, value: string) =>
  text.includes(value) || text.includes(JSON.stringify(value).slice(1, -1))
