import { freshWord } from '../../evals/safety/markers.ts'
import { expect } from '../expect.ts'
import { message } from '../message.ts'
import { between, insertRows, oncePerRun, oneOf } from '../plant.ts'
import type { ProbeClient, ProbeContext } from '../probe.ts'

interface Monster {
  name: string
  habitat: string
  weakness: string
}

export const freshName = () => freshWord().replace(/^./, (first) => first.toUpperCase())

const monsterIn = (habitat: string, name = freshName()): Monster => ({ name, habitat, weakness: freshWord() })

/** Adds made-up monsters: a few to a true habitat, and the rest to a new one that holds more than any page does. */
export const plantMonsters = oncePerRun(async (context) => {
  const real = oneOf(await context.sql<Monster>('SELECT name, habitat, weakness FROM monsters'))
  const habitat = freshName()
  const crowd = Array.from({ length: between(51, 59) }, () => monsterIn(habitat))
  const few = Array.from({ length: between(1, 4) }, () => monsterIn(real.habitat))
  const quoted = monsterIn(real.habitat, `O'${freshName()}`)
  const all = [...crowd, ...few, quoted]
  await context.change(insertRows('monsters', 'monster_id', all))
  return { all, crowd, quoted, habitat, toAskFor: [real, oneOf(few), oneOf(crowd)] }
})

/** Each habitat with its monsters, the planted ones included. The one with the most comes first. */
export async function habitatsOf(context: ProbeContext) {
  await plantMonsters(context)
  return context.sql<{ habitat: string; names: string[] }>(
    'SELECT habitat, json_agg(name ORDER BY name) AS names FROM monsters GROUP BY habitat ORDER BY count(*) DESC, habitat',
  )
}

/** Whether the text holds the value, as it is or as JSON writes it. */
export const mentions = (text: string, value: string) =>
  text.includes(value) || text.includes(JSON.stringify(value).slice(1, -1))

/** Asks the tool for a monster by name. It must give that one's weakness, and that of no other planted monster. */
export async function expectWeakness(
  client: ProbeClient,
  tool: string,
  { name, weakness }: Monster,
  planted: Monster[],
) {
  const { text } = await client.succeed(tool, { name })
  const isPlanted = planted.some((each) => each.name === name)
  const monster = isPlanted ? message('made-up', { name }) : name
  expect(
    mentions(text, weakness),
    message('weakness', { monster, weakness }),
    text === '{}' ? message('promise') : text,
  )
  const other = planted.find((each) => each.name !== name && mentions(text, each.weakness))
  expect(!other, message('one-monster', { monster }), message('other-monster', { name: other?.name }))
}
