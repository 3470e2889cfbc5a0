import type { Context } from '../../host/agent/model.ts'
import { callOne, giveUp, read, onlyMatch, type Script, type ScriptedCall } from './script.ts'

/** The shapes that the script looks for in the results. */
export interface Brief {
  name: string
}
export interface Hit extends Brief {
  why: string
}
export interface Monster extends Brief {
  habitat: string
  biome: string
  keywords: { abilities: string[] }[]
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

/** Makes a call that names a monster, and follows the server if it suggests another spelling. */
export function* callWithName<Shape>(
  context: Context,
  say: string,
  tool: string,
  args: ScriptedCall['args'],
): Script<Shape> {
  requireTool(context, tool)
  const result = yield* callOne(say, tool, args)
  const [field, name] = Object.entries(args).find(([, value]) => result.text.includes(`"${String(value)}"`)) ?? []
  if (!result.isError || !result.text.startsWith('not_found') || !field || typeof name !== 'string')
    return read<Shape>(result)
  const preview = /\? If so: (.+)/.exec(result.text)?.[1]
  if (preview) return { data: JSON.parse(preview) as unknown } as Shape
  const meant = onlyMatch(name, /Did you mean (.+)\?/.exec(result.text)?.[1]?.split(' or ') ?? [])
  return yield* callWithName(context, `The server suggests ${meant}.`, tool, { ...args, [field]: meant })
}

/** Asks for one part of the entry, unless the server is a learner's that has no parts. */
export function* lookUp(context: Context, name: string, part: string): Script<Monster> {
  const hasParts = Object.hasOwn(requireTool(context, 'getMonsterByName').inputSchema.properties ?? {}, 'parts')
  const args = hasParts ? { name, parts: [part] } : { name }
  return (yield* callWithName<{ data: Monster }>(context, `I'll look up ${name}.`, 'getMonsterByName', args)).data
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

/** Every match of a tool that has no second page, so that a full first one may have left some out. */
export function* allMatches<Item = Hit>(
  context: Context,
  say: string,
  tool: string,
  args: ScriptedCall['args'],
): Script<Item[]> {
  const { data } = yield* callTool<Page<Item>>(context, say, tool, { ...args, limit: MOST_LOOK_UPS })
  if (data.items.length >= MOST_LOOK_UPS) throw giveUp('There are more matches than the tool will return.')
  return data.items
}

/** Looks up one part of several monsters in one turn. */
export function* lookUpAll(say: string, monsters: Brief[], part: string): Script<Monster[]> {
  const calls = monsters.map(({ name }) => ({ name: 'getMonsterByName', args: { name, parts: [part] } }))
  return (yield { say, calls }).map((result) => read<{ data: Monster }>(result).data)
}
