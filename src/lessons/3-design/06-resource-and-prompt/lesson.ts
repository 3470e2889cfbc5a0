import { expect } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeClient } from '../../probe.ts'
import { freshName, habitatsOf, mentions } from '../monsters.ts'
import { message } from '../../message.ts'

const URI = 'monsters://habitats'

async function planHunt(client: ProbeClient, monster: string) {
  const names = client.listing.prompts.map(({ name }) => name)
  expect(names.includes('plan-hunt'), message('has-prompt'), names.join(', ') || message('no-prompts'))
  const { ok, text } = await client.prompt('plan-hunt', { monster })
  expect(ok, message('prompt-answers', { monster }), message('an-error', { text }))
  return text
}

export default defineLesson({
  scene: { view: 'build', prompt: 'plan-hunt', args: { monster: '{{monster}}' } },
  tasks: {
    resource: {
      async probe(context) {
        const habitats = await habitatsOf(context)
        const client = await context.connect()
        const uris = client.listing.resources.map(({ uri }) => uri)
        expect(uris.includes(URI), message('has-resource', { uri: URI }), uris.join(', ') || message('no-resources'))
        const { text } = await client.read(URI)
        for (const { habitat } of habitats.toReversed())
          expect(mentions(text, habitat), message('lists-habitat', { habitat }), text)
      },
    },
    prompt: {
      async probe(context) {
        const client = await context.connect()
        for (const name of [context.facts.monster, freshName()]) {
          const text = await planHunt(client, name)
          expect(mentions(text, name), message('names-monster', { name }), text)
        }
      },
    },
    realTool: {
      async probe(context) {
        const client = await context.connect()
        const text = await planHunt(client, freshName())
        const tools = client.listing.tools.map(({ name }) => name)
        const named = text.match(/\w+/g)?.some((word) => tools.includes(word))
        expect(named, message('names-tool', { tools: tools.join(' or ') || message('a-tool') }), text)
      },
    },
  },
})
