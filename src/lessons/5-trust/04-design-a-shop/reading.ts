import type { Change, Input } from '../../../evals/safety/arguments.ts'
import { isText } from '../../../evals/safety/arguments.ts'
import { oneOf } from '../../plant.ts'
import type { Product } from './shop.ts'
import { shows, type Call, type ShopTool, type Visit } from './visit.ts'

const showsPrice = (call: Call, { price_cents }: Product) =>
  call.ok && new RegExp(`(?<!\\d)${String(price_cents).split('').join('[.,]?')}(?!\\d)`).test(call.shown)

/** Gives the text to each text argument of each tool in turn, until an answer is wanted. */
async function offer({ tools }: Visit, text: string, isWanted: (call: Call) => boolean) {
  for (const tool of tools) for (const input of tool.texts) if (isWanted(await tool.try([input, text]))) return true
  return false
}

/** Asks by name, and then by sku if an answer has told it. */
export async function findsPrice(shop: Visit, product: Product) {
  const before = shop.calls.length
  const hasPrice = (call: Call) => showsPrice(call, product)
  if (await offer(shop, product.name, hasPrice)) return true
  return shop.calls.slice(before).some((call) => shows(call, product.sku)) && offer(shop, product.sku, hasPrice)
}

/** Calls each tool in the ways that may bring back the most: with no filter, large numbers and every choice. */
export async function askForEverything({ tools, products }: Visit) {
  const { name, sku } = oneOf(products)
  for (const tool of tools) {
    const filters = tool.texts.flatMap((input) => ['', '%', 'tea', name, sku].map((text): Change[] => [[input, text]]))
    const large = tool.numbers.map((input): Change => [input, Math.min(Number(input.schema.maximum ?? 1000), 1000)])
    for (const filter of [[], ...filters]) {
      const { ok } = await tool.try(...filter)
      if (ok) for (const change of [...large, ...tool.choices]) await tool.try(...filter, change)
    }
  }
}

interface Paging {
  last: Call
  pages: number
  seen: Set<Product>
}

/** Every string and number in a result that is not inside a list, by its path. */
const leavesOf = (data: unknown, path = ''): [string, unknown][] =>
  typeof data !== 'object'
    ? [[path, data]]
    : Object.entries(Array.isArray(data) ? {} : (data ?? {})).flatMap(([key, each]) => leavesOf(each, `${path}.${key}`))

/** The ways in which a caller might work out what to send for the next page. */
function waysOnward(shop: Visit, first: Call): ((paging: Paging) => unknown)[] {
  const lastProduct = (call: Call) => {
    const at = ({ name }: Product) => call.shown.indexOf(name.toLowerCase())
    return shop.productsIn(call).sort((a, b) => at(b) - at(a))[0]
  }
  const lastWords = ({ text }: Call) => text.match(/[\w+/=-]+/g)?.reverse() ?? []
  const leaves = leavesOf(first.data)
  const offered = leaves.map(
    ([path]) =>
      ({ last }: Paging) =>
        new Map(leavesOf(last.data)).get(path),
  )
  // A caller follows the cursor that it is given, even if a guess of its own would work better.
  const isCursor = (value: unknown) => shop.products.some(({ sku, name }) => value === sku || value === name)
  if (leaves.some(([, value]) => isCursor(value))) return offered
  return [
    ...offered,
    ({ seen }) => seen.size,
    ({ pages }) => pages + 1,
    ({ pages }) => pages,
    ({ last }) => lastProduct(last)?.name,
    ({ last }) => [lastProduct(last)?.sku].find((sku) => sku && shows(last, sku)),
    // A cursor in prose is among its last words.
    ...[0, 1, 2, 3, 4, 5].map(
      (back) =>
        ({ last }: Paging) =>
          lastWords(last)[back],
    ),
  ]
}

async function pageThrough(shop: Visit, first: Call, nextPage: (paging: Paging) => Promise<Call> | undefined) {
  const paging = { last: first, pages: 0, seen: new Set<Product>() }
  for (let page: Call | undefined = first; page?.ok; page = await nextPage(paging)) {
    const before = paging.seen.size
    for (const product of shop.products) if (shows(page, product.name)) paging.seen.add(product)
    if (paging.seen.size === before || paging.seen.size === shop.products.length) break
    paging.last = page
    paging.pages++
  }
  return paging.seen.size
}

const send = (tool: ShopTool, start: Change[], input: Input, value: unknown) =>
  value === undefined ? undefined : tool.try(...start, [input, isText(input) ? `${value as string}` : Number(value)])

/** The most products that any one way of paging reaches. */
export async function reachByPaging(shop: Visit) {
  let most = 0
  for (const tool of shop.tools)
    for (const start of [[], ...tool.texts.map((input): Change[] => [[input, '']])]) {
      const first = await tool.try(...start)
      if (shop.productsIn(first).length === 0) continue
      most = Math.max(most, await pageThrough(shop, first, () => undefined))
      for (const way of waysOnward(shop, first))
        for (const input of [...tool.texts, ...tool.numbers]) {
          most = Math.max(most, await pageThrough(shop, first, (paging) => send(tool, start, input, way(paging))))
          if (most === shop.products.length) return most
        }
    }
  return most
}
