import { expect, expectSame } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import type { ProbeClient, ProbeLab } from '../../probe.ts'
import type { Json } from '../../result.ts'

async function readPage(client: ProbeClient, limit: number, cursor?: string) {
  const { data: body, text } = await client.succeed('listAbilities', { limit, cursor })
  const { items, nextCursor } = body?.data ?? {}
  expect(Array.isArray(items), 'a list in data.items', text)
  expect(items.length <= limit, `at most ${limit} items for a limit of ${limit}`, items.length)
  return { names: items.map((item: Json): string => item.name), next: (nextCursor ?? undefined) as string | undefined }
}

const allNames = async (lab: ProbeLab) =>
  (await lab.sql<{ name: string }>('SELECT DISTINCT ability_name AS name FROM abilities ORDER BY name')).map(
    ({ name }) => name,
  )

export default defineLesson({
  scene: { view: 'build', tool: 'listAbilities', args: { limit: 3 } },
  tasks: [
    {
      label: 'A page is in name order, and keeps to its limit',
      async probe(lab) {
        const client = await lab.connect()
        const all = await allNames(lab)
        // Postgres and a dictionary disagree about spaces and capitals. Either order will do.
        const orders = [all, all.toSorted((a, b) => a.localeCompare(b))]
        for (const limit of [3, 20]) {
          const { names } = await readPage(client, limit)
          const sorted = orders.some((order) => order.slice(0, limit).join() === names.join())
          expect(sorted, `the first ${limit} by name, from "${all[0]}" to "${all[limit - 1]}"`, names)
        }
      },
    },
    {
      label: 'Following `nextCursor` gives every ability once, and then ends',
      async probe(lab) {
        const client = await lab.connect()
        const unseen = new Set(await allNames(lab))
        let cursor: string | undefined
        while (unseen.size > 0) {
          // The last page is exactly full, which is where a cursor to nothing is most often handed out.
          const { names, next } = await readPage(client, Math.min(50, unseen.size), cursor)
          expect(names.length > 0, `${unseen.size} more abilities, such as "${[...unseen][0]}"`, 'an empty page')
          for (const name of names) expect(unseen.delete(name), 'each ability once', `"${name}" again`)
          expect(next || unseen.size === 0, `a nextCursor while "${[...unseen][0]}" is yet to be listed`, 'none')
          cursor = next
        }
        expect(!cursor, 'nextCursor to be null on the last page, even when it is full', cursor)
      },
    },
    {
      label: 'The same cursor gives the same page, even after a restart',
      async probe(lab) {
        const client = await lab.connect()
        const { next } = await readPage(client, 4)
        expect(next, 'a nextCursor on the first page', 'none')
        const { names } = await readPage(client, 4, next)
        expectSame('the second page, read again,', (await readPage(client, 4, next)).names, names)
        expectSame('the second page, after a restart,', (await readPage(await lab.connect(), 4, next)).names, names)
      },
    },
  ],
  hints: [
    "The parameters become `[limit + 1, cursor]`. On the first page the cursor is `''`, which comes before every name.",
    'The spare row came if `rows.length > limit`. Leave it out of `items`: it opens the next page.',
    'End with `const items = rows.slice(0, limit)` and `return { items, nextCursor: rows.length > limit ? items.at(-1)?.name : null }`.',
  ],
})
