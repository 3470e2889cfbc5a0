import type { Context } from '../../host/agent/model.ts'
import { callOne, giveUp, read, onlyMatch, type Script, type ScriptedCall } from './script.ts'

/** The shapes that the script looks for in the results. */
export interface Brief {
  name: string
  habitat: string
  biome: string
}
interface Monster extends Brief {
  heightMetres: number | null
  appearance: string
  flaws: { name: string }[]
  weakAgainst: { target: string }[]
}
export interface Page<Item> {
  data: { items: Item[]; nextCursor: string | null }
  summary: string
}

/** More look-ups than this would run into a rate limit, or fill the context. */
const MOST_LOOK_UPS = 50

export function requireTool({ tools }: Context, name: string) {
  const tool = tools.find((each) => each.name === name)
  if (!tool) throw giveUp(`This server has no tool that I know for this. I looked for ${name}.`)
  return tool
}

function enumOf(context: Context, tool: string, field: string) {
  const properties = requireTool(context, tool).inputSchema.properties as Record<
    string,
    { enum?: string[] } | undefined
  >
  return properties[field]?.enum ?? []
}

/** The enum value that a label stands for: "Very Rare" is VERY_RARE, and "Spirit/Ethereal" is SPIRIT. */
export function valueFor(context: Context, tool: string, field: string, label: string) {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
  const fitting = enumOf(context, tool, field).filter((value) => letters(label).startsWith(letters(value)))
  return fitting.sort((a, b) => b.length - a.length)[0] ?? label
}

export function* callTool<Shape>(
  context: Context,
  say: string,
  tool: string,
  args: ScriptedCall['args'],
): Script<Shape> {
  requireTool(context, tool)
  return read<Shape>(yield* callOne(say, tool, args))
}

/** Makes a call that names a monster, and makes it again if the server suggests another spelling. */
export function* callWithName<Shape>(
  context: Context,
  say: string,
  tool: string,
  args: Record<string, string>,
): Script<Shape> {
  requireTool(context, tool)
  const result = yield* callOne(say, tool, args)
  const [field, name] = Object.entries(args).find(([, value]) => result.text.includes(`"${value}"`)) ?? []
  if (!result.isError || !result.text.startsWith('not_found') || !field || !name) return read<Shape>(result)
  const meant = onlyMatch(name, /Did you mean (.+)\?/.exec(result.text)?.[1]?.split(' or ') ?? [])
  return yield* callWithName(context, `The server suggests ${meant}.`, tool, { ...args, [field]: meant })
}

export function* lookUp(context: Context, name: string): Script<Monster> {
  return (yield* callWithName<{ data: Monster }>(context, `I'll look up ${name}.`, 'getMonsterByName', { name })).data
}

export function* allPages<Item>(
  context: Context,
  say: string,
  tool: string,
  args: ScriptedCall['args'],
): Script<Item[]> {
  const { data } = yield* callTool<Page<Item>>(context, say, tool, args)
  if (!data.nextCursor) return data.items
  const rest = yield* allPages<Item>(context, 'There is another page.', tool, { ...args, cursor: data.nextCursor })
  return [...data.items, ...rest]
}

/** Every match. The search has no second page, so a full first one may have left some out. */
export function* search(context: Context, say: string, q: string): Script<Brief[]> {
  const { data } = yield* callTool<Page<Brief>>(context, say, 'searchMonsters', { q, limit: MOST_LOOK_UPS })
  if (data.items.length >= MOST_LOOK_UPS) throw giveUp('The search has more matches than it will return.')
  return data.items
}

/** Looks up several monsters in one turn. */
export function* lookUpAll(say: string, names: string[]): Script<Monster[]> {
  const results = yield { say, calls: names.map((name) => ({ name: 'getMonsterByName', args: { name } })) }
  return results.map((result) => read<{ data: Monster }>(result).data)
}

/** Looks up every monster, one by one, for a question that no tool was designed for. */
export function* everyMonster(context: Context): Script<Monster[]> {
  requireTool(context, 'getMonsterByName')
  const lists = yield {
    say: "No tool answers this directly. I'll list every type, then look at each monster.",
    calls: enumOf(context, 'listMonstersByType', 'type').map((type) => ({
      name: 'listMonstersByType',
      args: { type, limit: 50 },
    })),
  }
  const pages = lists.map((list) => read<Page<Brief>>(list).data)
  const names = pages.flatMap(({ items }) => items.map(({ name }) => name))
  if (names.length > MOST_LOOK_UPS || pages.some((page) => page.nextCursor))
    throw giveUp('There are too many monsters to look up one by one.')
  if (names.length === 0) throw giveUp('The lists name no monsters.')
  return yield* lookUpAll(`Now all ${names.length} of them.`, names)
}
