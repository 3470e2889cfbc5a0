import { fail } from '../../expect.ts'
import { message } from '../../message.ts'
import { between, oneOf } from '../../plant.ts'
import type { ProbeContext } from '../../probe.ts'
import { visit } from './visit.ts'

/** Finds the tool that orders, and how it takes the product and the quantity, by watching shop.orders. */
export async function findOrdering(context: ProbeContext) {
  const shop = await visit(context)
  const [product, quantity] = [oneOf(shop.products), between(2, 5)]
  const expected = message('orders', { sku: product.sku, quantity })
  const orders = () => context.sql('SELECT sku, quantity FROM shop.orders ORDER BY id')
  let wrongRows: unknown

  for (const tool of shop.tools)
    for (const text of tool.texts)
      for (const number of tool.numbers)
        for (const key of [product.sku, product.name]) {
          const order = (what = key, howMany = quantity) => tool.try([text, what], [number, howMany])
          const before = (await orders()).length
          const first = await order()
          const rows = (await orders()).slice(before)
          if (rows.length === 1 && rows[0].sku === product.sku && rows[0].quantity === quantity) {
            if (!first.ok) shop.giveUp(expected, [first])
            const count = async () => (await orders()).length - before
            return { first, order, count, repeat: () => shop.call(tool.name, first.args) }
          }
          if (rows.length > 0) wrongRows = rows
        }

  if (wrongRows) fail(expected, wrongRows)
  const insert = shop.calls.find(({ statements }) => statements.some(({ sql }) => /\binsert\b/i.test(sql)))
  const likeliest = insert ?? shop.calls.find(({ tool }) => tool === shop.calls.at(-1)?.tool)
  return shop.giveUp(expected, likeliest ? [likeliest] : [])
}
