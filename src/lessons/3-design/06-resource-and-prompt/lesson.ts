import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeClient } from '../../probe.ts'
import { habitatsOf, mentions, someMonsters } from '../monsters.ts'

const URI = 'monsters://habitats'

async function planHunt(client: ProbeClient, monster: string) {
  const names = client.listing.prompts.map(({ name }) => name)
  expect(names.includes('plan-hunt'), 'a prompt called plan-hunt', names.join(', ') || 'no prompts')
  const { ok, text } = await client.prompt('plan-hunt', { monster })
  expect(ok, `plan-hunt to answer for the monster ${monster}`, `an error: ${text}`)
  return text
}

export default defineLesson({
  scene: { view: 'build', prompt: 'plan-hunt', args: { monster: '{{monster}}' } },
  tasks: [
    {
      label: '`monsters://habitats` lists every habitat',
      async probe(lab) {
        const client = await lab.connect()
        const uris = client.listing.resources.map(({ uri }) => uri)
        expect(uris.includes(URI), `a resource at ${URI}`, uris.join(', ') || 'no resources')
        const { text } = await client.read(URI)
        for (const { habitat } of await habitatsOf(lab))
          expect(mentions(text, habitat), `its text to hold "${habitat}"`, text)
      },
    },
    {
      label: '`plan-hunt` is about the monster that it is given',
      async probe(lab) {
        const client = await lab.connect()
        for (const { name } of await someMonsters(lab)) {
          const text = await planHunt(client, name)
          expect(mentions(text, name), `a message that names ${name}`, text)
        }
      },
    },
    {
      label: 'It names a tool that your server has',
      async probe(lab) {
        const client = await lab.connect()
        const text = await planHunt(client, lab.facts.monster)
        const tools = client.listing.tools.map(({ name }) => name)
        const named = text.match(/\w+/g)?.some((word) => tools.includes(word))
        expect(named, `a message that names ${tools.join(' or ') || 'a tool'}`, text)
      },
    },
  ],
  hints: [
    "Copy each block from the lesson to its TODO. Only the two empty `text: ''` need to change.",
    "For the resource, `text: HABITATS.join('\\n')` puts one habitat on each line.",
    'For the prompt, use backticks: `` `Look up ${monster} with getMonsterByName. Plan a hunt.` ``',
  ],
})
