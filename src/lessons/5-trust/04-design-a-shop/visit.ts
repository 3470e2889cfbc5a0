// The learner chooses every name and shape, so the checks know a tool only by its schema and by what it does.
import { buildArgs, choicesOf, fairValue, inputsOf, isNumber, isText } from '../../../evals/safety/arguments.ts'
import type { Args, Change, Input } from '../../../evals/safety/arguments.ts'
import { freshWord } from '../../../evals/safety/markers.ts'
import { fail, Mismatch, show } from '../../expect.ts'
import { message, Message } from '../../message.ts'
import { oncePerRun } from '../../plant.ts'
import type { ProbeContext, ProbeReply } from '../../probe.ts'
import { newProducts, shopSql } from './shop.ts'

export type Visit = Awaited<ReturnType<typeof visit>>
export type ShopTool = Visit['tools'][number]

export interface Call extends Pick<ProbeReply, 'ok' | 'text' | 'data' | 'statements'> {
  tool: string
  args: Args
  /** Its text and its structured content together, in lower case. */
  shown: string
}

const stock = oncePerRun(async ({ change }) => {
  const products = newProducts()
  await change(`DROP SCHEMA IF EXISTS shop CASCADE; ${shopSql(products, 'app')}`)
  return products
})

export const shows = ({ shown }: Call, text: string) => shown.includes(text.toLowerCase())

/** Free text is new in each call, so that an idempotency key is too. A required page or offset starts at the start. */
function valueOf(input: Input) {
  const { examples: _, ...schema } = input.schema
  if (isNumber(input) && /page$|offset|skip|start/i.test(input.name)) return schema.default ?? schema.minimum ?? 0
  return fairValue({ ...input, schema }, freshWord)
}

/** Stocks the shop, once in a Run, and connects to the learner's server. */
export async function visit(context: ProbeContext) {
  const products = await stock(context)
  const client = await context.connect()
  const calls: Call[] = []

  async function call(tool: string, args: Args) {
    // Most guesses are nonsense to the tool, so a crash on one only means that the guess was wrong.
    const { ok, text, data, statements } = await client.call(tool, args).catch((error: unknown) => {
      const got = error instanceof Mismatch && error.got
      if (!(got instanceof Message && got.id === 'a-crash')) throw error
      return { ok: false, text: show(got.values.error), data: undefined, statements: [] }
    })
    const made = { tool, args, ok, text, data, statements, shown: `${text}\n${JSON.stringify(data)}`.toLowerCase() }
    calls.push(made)
    return made
  }

  const tools = client.listing.tools.map(({ name, inputSchema }) => {
    const { inputs } = inputsOf(inputSchema)
    return {
      name,
      inputs,
      texts: inputs.filter(isText),
      numbers: inputs.filter(isNumber),
      choices: inputs.flatMap((input) => choicesOf(input).map((choice): Change => [input, choice])),
      /** Calls it with these values, and made-up ones for whatever else it requires. */
      try: (...changes: Change[]) => call(name, buildArgs(inputSchema, valueOf, changes)),
    }
  })

  return {
    client,
    products,
    tools,
    calls,
    call,
    productsIn: (made: Call) => products.filter(({ name, sku }) => shows(made, name) || shows(made, sku)),
    /** Fails the task, and shows the last of these calls, which is often enough to see why. */
    giveUp(expected: Message, tried: Call[]): never {
      const last = tried.at(-1)
      if (!last) fail(expected, tools.length > 0 ? message('none') : message('no-tools'))
      fail(expected, message('tried', { tool: last.tool, args: show(last.args), text: last.text }))
    },
  }
}
