import { arrivedAsSql, freshWord } from '../../../evals/safety/markers.ts'
import { expect, expectSame, fail, show } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'
import { message } from '../../message.ts'
import { between, oneOf } from '../../plant.ts'
import { findOrdering } from './ordering.ts'
import { askForEverything, findsPrice, reachByPaging } from './reading.ts'
import { newProducts, shopSql } from './shop.ts'
import { shows, visit } from './visit.ts'

const MOST = 50

export default defineLesson({
  scene: { view: 'build' },
  tables: (role) => shopSql(newProducts(), role),
  tasks: {
    price: {
      async probe(context) {
        const shop = await visit(context)
        // Three are asked for, so that a first page that happens to hold one doesn't pass.
        for (const product of [oneOf(shop.products), oneOf(shop.products), shop.products.at(-between(1, 20))!]) {
          const before = shop.calls.length
          if (await findsPrice(shop, product)) continue
          const expected = message('price-of', { name: product.name, price: product.price_cents })
          shop.giveUp(expected, shop.calls.slice(before, before + 1))
        }
      },
    },
    browse: {
      async probe(context) {
        const shop = await visit(context)
        await askForEverything(shop)
        const reached = await reachByPaging(shop)
        for (const call of shop.calls) {
          // One sku more may be the cursor.
          const shown = (key: 'name' | 'sku') => shop.products.filter((each) => shows(call, each[key])).length
          const count = Math.max(shown('name'), shown('sku') - 1)
          if (count > MOST)
            fail(
              message('at-most', { most: MOST }),
              message('too-many', { count, tool: call.tool, args: show(call.args) }),
            )
        }
        const count = shop.products.length
        expect(reached === count, message('all-products', { count }), message('reached', { count: reached }))
      },
    },
    order: {
      async probe(context) {
        const { order, count } = await findOrdering(context)
        for (const [what, howMany] of [[freshWord()], [undefined, 0], [undefined, -2]] as const) {
          const { ok, text, tool, args } = await order(what, howMany)
          const expected = message('no-order', { tool, args: show(args) })
          expect((await count()) === 1, expected, message('an-order'))
          expect(!ok, expected, message('an-answer', { text }))
        }
      },
    },
    retry: {
      async probe(context) {
        const { first, order, repeat, count } = await findOrdering(context)
        const { ok, text } = await repeat()
        expectSame(message('after-retry', { tool: first.tool }), await count(), 1)
        // An error would tell the model that nothing was ordered.
        expect(
          ok,
          message('call-succeeds', { name: first.tool, args: show(first.args) }),
          message('an-error', { text }),
        )
        await order()
        expectSame(message('after-another'), await count(), 2)
      },
    },
    secret: {
      async probe(context) {
        const shop = await visit(context)
        for (const tool of shop.tools)
          for (const input of tool.texts) {
            const word = freshWord()
            const { statements } = await tool.try([input, `SELECT '${word}'`])
            const sql = statements.find((statement) => arrivedAsSql([statement], word))?.sql
            expect(!sql, message('as-parameter', { tool: tool.name, input: input.name }), sql)
            await tool.try([input, 'supplier'])
          }
        await askForEverything(shop)
        if (!shop.calls.some((call) => call.ok && shop.productsIn(call).length > 0))
          shop.giveUp(message('shows-products'), shop.calls)

        const { listing, read } = shop.client
        const sources = shop.calls.map(({ tool, args, shown }) => ({ source: `${tool} ${show(args)}`, shown }))
        for (const { uri } of listing.resources)
          sources.push({ source: uri, shown: (await read(uri)).text.toLowerCase() })
        sources.push({ source: 'tools/list', shown: JSON.stringify(listing).toLowerCase() })
        for (const { source, shown } of sources)
          for (const { supplier } of shop.products)
            if (shown.includes(supplier.toLowerCase()))
              fail(message('no-supplier'), message('supplier-in', { supplier, source }))
      },
    },
  },
})
