import { closest, distance } from 'fastest-levenshtein'
import { answerCall, type Answer } from '../../host/agent/answer.ts'
import type { Context, Model, ToolResult } from '../../host/agent/model.ts'
import type { QuestionKind, Subjects } from '../golden/questions.ts'
import { withoutPrefix } from '../without-prefix.ts'

export interface ScriptedCall {
  name: string
  args: Record<string, unknown>
}

/** The last turn: a sentence, and the answer as a value. */
export interface FinalReply {
  say: string
  answer?: Answer
}

/** Each `yield` is one turn: what the model says and asks for. It resumes with the results. */
export type Script<Result = FinalReply> = Generator<{ say: string; calls: ScriptedCall[] }, Result, ToolResult[]>

/** How a competent model would go about each kind of question, on one kind of server. */
export type Plans = {
  [Kind in Exclude<QuestionKind, 'homeWeather'>]: (subjects: Subjects<Kind>, context: Context) => Script
}

/** Thrown to end a script early. */
class Conclusion extends Error {
  constructor(readonly reply: FinalReply) {
    super(reply.say)
  }
}

export const giveUp = (say: string) => new Conclusion({ say, answer: { is: 'cant' } })

/** An empty list proves nothing by itself, so it ends in "can't". A plan that knows better uses `concludeOrNone`. */
export function conclude(say: string, found: number | string[]): FinalReply {
  if (typeof found === 'number' && Number.isFinite(found)) return { say, answer: { is: 'number', number: found } }
  if (Array.isArray(found) && found.length > 0) return { say, answer: { is: 'names', names: found } }
  throw giveUp('I found nothing, and I cannot tell whether there is nothing to find.')
}

/** For a complete list about subjects that are known to exist, where an empty list does mean none. */
export const concludeOrNone = (say: string, names: string[]): FinalReply =>
  names.length > 0 ? conclude(say, names) : { say: 'The full list is empty.', answer: { is: 'none' } }

export function* callOne(say: string, name: string, args: ScriptedCall['args']): Script<ToolResult> {
  const [result] = yield { say, calls: [{ name, args }] }
  if (!result) throw giveUp('No result came back.')
  return result
}

/** Parses the JSON in a result. Gives up if the result is an error. */
export function read<Shape>({ call, text, isError }: ToolResult): Shape {
  if (isError) throw giveUp(`${call.name} failed: ${text.slice(0, 200)}`)
  return JSON.parse(text) as Shape
}

/** Returns the only candidate. With several or none, ends the script with a reply that says so. */
export function onlyMatch(asked: string, candidates: string[]) {
  const [only] = candidates
  if (only === undefined) throw new Conclusion({ say: `There is no monster called ${asked}.`, answer: { is: 'none' } })
  if (candidates.length > 1)
    throw new Conclusion(conclude(`"${asked}" fits several monsters. Which do you mean?`, candidates))
  return only
}

/** The real names that contain the given one, or else the nearest within two edits. */
export function similarNames(asked: string, names: string[]) {
  const lower = asked.toLowerCase()
  const holding = names.filter((name) => name.toLowerCase().includes(lower))
  if (holding.length > 0 || names.length === 0) return holding
  const nearest = closest(asked, names)
  return distance(lower, nearest.toLowerCase()) <= 2 ? [nearest] : []
}

/**
 * A model that follows a script. Like a real one it is stateless: on every turn it restarts the script and replays the
 * tool results that are in its context, so it can't know anything else.
 */
export function modelFromScript(label: string, begin: (question: string, context: Context) => Script): Model {
  function replay(context: Context) {
    const { messages } = context
    const start = messages.findLastIndex(({ role }) => role === 'user')
    const question = messages[start]
    const script = begin(question?.role === 'user' ? question.text : '', context)
    let step = script.next()
    for (const message of messages.slice(start)) if (message.role === 'tool') step = script.next(message.results)
    return step.value
  }

  function next(context: Context): { say: string; calls: ScriptedCall[] } {
    let step
    try {
      step = replay(context)
    } catch (error) {
      // A learner's server may answer in any shape, and a script can read only the ones it knows.
      step = (error instanceof Conclusion ? error : giveUp("My script can't read this server's answer.")).reply
    }
    if ('calls' in step) return step
    return { say: step.say, calls: step.answer ? [answerCall(step.answer)] : [] }
  }

  return {
    kind: 'scripted',
    label,
    async turn(context) {
      const { tools, messages } = context
      const { say, calls } = next({
        ...context,
        tools: tools.map((tool) => ({ ...tool, name: withoutPrefix(tool.name) })),
      })
      const asOffered = (known: string) =>
        (tools.find(({ name }) => name === known) ?? tools.find(({ name }) => withoutPrefix(name) === known))?.name
      return {
        text: say,
        calls: calls.map(({ name, args }, at) => ({
          id: `call_${messages.length}_${at}`,
          name: asOffered(name) ?? name,
          args,
        })),
      }
    },
  }
}
