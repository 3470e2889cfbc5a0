// The task file. Its reader, its types and its JSON Schema all come from the zod schema here.
import { z } from 'zod'
import { pastJsonLimits } from '../../json-limits.ts'

const VERSION = 1
export const LIMITS = { tasks: 1000, characters: 2_000_000 }
/** The name under which the JSON Schema is published, beside the site's index.html. */
export const SCHEMA_FILE = 'tasks.schema.json'

const Text = z.string().regex(/\S/, 'It is empty')
const Fields = z.record(z.string(), z.unknown())

const Call = z.strictObject({ tool: Text, arguments: Fields.optional() })

const hasFields = (value: object) => Object.values(value).some((each) => each !== undefined)
const notEmpty = <Schema extends z.ZodType<object>>(schema: Schema) =>
  schema.refine(hasFields, 'It expects nothing, so the task could never fail').meta({ minProperties: 1 })

const ResultExpectation = z.strictObject({
  isError: z.boolean().optional().describe('Whether the result is a tool error. False unless given.'),
  errorCode: z.int().optional().describe('The call is refused with this JSON-RPC error, and has no result.'),
  contains: z.array(Text).min(1).optional().describe('Texts that the result holds, in any letter case.'),
  omits: z.array(Text).min(1).optional().describe('Texts that the result does not hold, in any letter case.'),
  structuredContent: notEmpty(Fields)
    .optional()
    .describe('Fields that the structured result has. An object may have more. A list has these items, in order.'),
})

const AnswerExpectation = z.strictObject({
  answer: z
    .union([z.number(), Text, z.array(Text)], 'It must be a number, a name or a list of names')
    .optional()
    .describe('A number, a name, or names in any order. An empty list means that nothing matches.'),
  calls: z
    .array(Call)
    .min(1)
    .optional()
    .describe('Calls that the model makes with success, in any order and with at least these arguments.'),
})

const CallTask = z
  .strictObject({
    name: Text,
    call: Call,
    expect: notEmpty(ResultExpectation).refine(
      ({ errorCode, isError, structuredContent }) =>
        errorCode === undefined || (isError ?? structuredContent) === undefined,
      'A JSON-RPC error has no result, so errorCode goes with neither isError nor structuredContent',
    ),
  })
  .describe('One tool call, and what its result must hold. It needs no model.')

const QuestionTask = z
  .strictObject({ name: Text, question: Text, expect: notEmpty(AnswerExpectation) })
  .describe('A question for a model, with the answer or the calls that are expected.')

const fileOf = <Item extends z.ZodType>(task: Item) =>
  z.strictObject({
    $schema: z.string().optional(),
    version: z.literal(VERSION),
    tasks: z.array(task).max(LIMITS.tasks),
  })

export type Call = z.infer<typeof Call>
export type CallTask = z.infer<typeof CallTask>
export type QuestionTask = z.infer<typeof QuestionTask>
export type Task = CallTask | QuestionTask

export const taskFileSchema = () =>
  z.toJSONSchema(fileOf(z.union([CallTask, QuestionTask])).meta({ title: 'MCP Playground tasks' }), {
    target: 'draft-7',
  })

type Path = PropertyKey[]

const fault = (path: Path, message: string) =>
  new Error(`${path.length > 0 ? `At ${z.core.toDotPath(path).slice(0, 200)}: ` : ''}${message.slice(0, 300)}.`)

function parse<Value>(schema: z.ZodType<Value>, value: unknown, at: Path): Value {
  const { data, error } = schema.safeParse(value)
  if (!error) return data
  // A misspelt key also makes the right one missing, and is the more useful of the two to name.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!
  throw fault([...at, ...issue.path], issue.message)
}

/** Parsing has rounded such a number, so the task would send or expect another id than the one in the file. */
function refuseLongNumbers(value: unknown, at: Path) {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw fault(at, 'This number is too long to keep its digits. Put it in quotes')
  if (typeof value !== 'object' || value === null) return
  for (const [key, each] of Object.entries(value))
    refuseLongNumbers(each, [...at, Array.isArray(value) ? Number(key) : key])
}

/** Checks one task, or throws a message with the path of the field at fault. */
export function readTask(value: unknown, at: Path = []): Task {
  refuseLongNumbers(value, at)
  // Picking the kind first names the field at fault, which checking against the union does not.
  return parse<Task>('question' in Object(value) ? QuestionTask : CallTask, value, at)
}

/** Spares reading a file that can't be within the limit, since a character takes at most three bytes. */
export function refuseLargeFile(bytes: number) {
  if (bytes > LIMITS.characters * 3)
    throw new Error(`It is longer than ${LIMITS.characters.toLocaleString('en')} characters.`)
}

/** Refuses bytes that are not UTF-8, which would otherwise change what a task sends or expects. */
function decode(bytes: Uint8Array) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new Error('It is not in UTF-8. Save it again with that encoding.', { cause })
  }
}

/** Reads a task file, or throws a message that names what is wrong with it. */
export function readTasks(file: string | Uint8Array): Task[] {
  const text = typeof file === 'string' ? file : decode(file)
  const excess = pastJsonLimits(text, LIMITS.characters)
  if (excess) throw new Error(`It is ${excess}.`)
  let json: { version?: unknown } | null
  try {
    // Trimming also removes a byte order mark.
    json = JSON.parse(text.trim()) as typeof json
  } catch (cause) {
    throw new Error(`It is not JSON. ${(cause as Error).message}.`, { cause })
  }
  if (typeof json?.version === 'number' && json.version > VERSION)
    throw new Error(`It has version ${json.version}, and this release reads version ${VERSION}. Use a newer release.`)

  const names = new Set<string>()
  return parse(fileOf(z.unknown()), json, []).tasks.map((each, index) => {
    const task = readTask(each, ['tasks', index])
    if (names.has(task.name)) throw fault(['tasks', index, 'name'], 'An earlier task has the same name')
    names.add(task.name)
    return task
  })
}

/** `$schema` is the address or relative path of the JSON Schema, with which an editor completes and checks the file. */
export const writeTasks = (tasks: Task[], $schema: string) =>
  `${JSON.stringify({ $schema, version: VERSION, tasks }, null, 2)}\n`
