import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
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

export default defineLesson({
  scene: { view: 'build', tool: 'listAbilities', args: { limit: 3 } },
  tasks: {
    ordered: {
      async probe(context) {
        const client = await context.connect()
        const all = await allNames(context)
        // Postgres and localeCompare sort spaces and capitals differently. Either order is accepted.
        const orders = [all, all.toSorted((a, b) => a.localeCompare(b))]
        for (const limit of [3, 20]) {
          const { names } = await readPage(client, limit)
          const sorted = orders.some((order) => order.slice(0, limit).join() === names.join())
          expect(sorted, message('sorted', { limit, first: all[0], last: all[limit - 1] }), names)
        }
      },
    },
    complete: {
      async probe(context) {
        const client = await context.connect()
        const unseen = new Set(await allNames(context))
        let cursor: string | undefined
        while (unseen.size > 0) {
          // The last page is made exactly full, since that is when servers often return a cursor to an empty page.
          const { names, next } = await readPage(client, Math.min(50, unseen.size), cursor)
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
        const client = await context.connect()
        const { next } = await readPage(client, 4)
        expect(next, message('first-cursor'), message('none'))
        const { names } = await readPage(client, 4, next)
        expectSame(message('page-read-again'), (await readPage(client, 4, next)).names, names)
        expectSame(message('page-after-restart'), (await readPage(await context.connect(), 4, next)).names, names)
      },
    },
  },
})
