import { freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { between, insertRows, literal, oncePerRun, oneOf } from '../../plant.ts'
import type { ProbeClient, ProbeContext } from '../../probe.ts'
import type { Json } from '../../result.ts'
import { message } from '../../message.ts'

async function readPage(client: ProbeClient, limit: number, cursor?: string) {
  const { data: body, text } = await client.succeed('listAbilities', { limit, cursor })
  const { items, nextCursor } = body?.data ?? {}
  expect(Array.isArray(items), message('list'), text)
  expect(items.length <= limit, message('within-limit', { limit }), items.length)
  return { names: items.map((item: Json): string => item.name), next: (nextCursor ?? undefined) as string | undefined }
}

const allNames = async (context: ProbeContext) =>
  (await context.sql<{ name: string }>('SELECT DISTINCT ability_name AS name FROM abilities ORDER BY name')).map(
    ({ name }) => name,
  )

/** SQL that adds a made-up ability just after each of these. */
const insertAfter = (names: string[]) =>
  insertRows(
    'abilities',
    'ability_id',
    names.map((name) => ({ ability_name: `${name} ${freshWord()}` })),
  )

/** Gives every name, after adding one to the first page and one somewhere else. */
const plantAbilities = oncePerRun(async (context) => {
  const names = await allNames(context)
  await context.change(insertAfter([names[0]!, oneOf(names)]))
  return allNames(context)
})

export default defineLesson({
  scene: { view: 'build', tool: 'listAbilities', args: { limit: 3 } },
  tasks: {
    ordered: {
      async probe(context) {
        const all = await plantAbilities(context)
        const client = await context.connect()
        // Postgres and localeCompare sort spaces and capitals differently. Either order is accepted.
        const orders = [all, all.toSorted((a, b) => a.localeCompare(b))]
        for (const limit of [between(3, 6), between(15, 25)]) {
          const { names } = await readPage(client, limit)
          const sorted = orders.some((order) => order.slice(0, limit).join() === names.join())
          expect(sorted, message('sorted', { limit, first: all[0], last: all.slice(0, limit).at(-1) }), names)
        }
      },
    },
    complete: {
      async probe(context) {
        const unseen = new Set(await plantAbilities(context))
        const client = await context.connect()
        const limit = Math.min(between(30, 50), Math.ceil(unseen.size / between(3, 5)))
        let cursor: string | undefined
        while (unseen.size > 0) {
          // The last page is made exactly full, since that is when servers often return a cursor to an empty page.
          const { names, next } = await readPage(client, Math.min(limit, unseen.size), cursor)
          expect(names.length > 0, message('more', { count: unseen.size, name: [...unseen][0] }), message('empty-page'))
          for (const name of names) expect(unseen.delete(name), message('once'), message('repeated', { name }))
          expect(next || unseen.size === 0, message('has-cursor', { name: [...unseen][0] }), message('none'))
          cursor = next
        }
        expect(!cursor, message('ends'), cursor)
      },
    },
    repeatable: {
      async probe(context) {
        await plantAbilities(context)
        const client = await context.connect()
        const limit = between(4, 7)
        const first = await readPage(client, limit)
        expect(first.next, message('first-cursor'), message('none'))
        const secondPage = async (client: ProbeClient) => (await readPage(client, limit, first.next)).names
        const repeatedIn = (names: string[]) => names.find((name) => first.names.includes(name))

        const second = await secondPage(client)
        expect(second.length > 0, message('second-page'), message('empty-page'))
        expect(!repeatedIn(second), message('once'), message('repeated', { name: repeatedIn(second) }))
        expectSame(message('page-read-again'), await secondPage(client), second)
        expectSame(message('page-after-restart'), await secondPage(await context.connect()), second)

        // Three rows come and one goes, so each later row has a new number, and the cursor's own row is gone.
        const [top, last] = [first.names[0]!, first.names.at(-1)!]
        await context.change(
          `${insertAfter([top, top, top])}; DELETE FROM abilities WHERE ability_name = ${literal(last)}`,
        )
        const after = await secondPage(await context.connect())
        expect(!repeatedIn(after), message('holds-still'), message('slipped', { name: repeatedIn(after) }))
        expectSame(message('page-after-change'), after, second)
      },
    },
  },
})
