import { closest, distance } from 'fastest-levenshtein'
import type { Context, Model, ToolResult } from '../../host/agent/model.ts'
import type { QuestionKind, Subjects } from '../golden/questions.ts'

export interface ScriptedCall {
  name: string
  args: Record<string, unknown>
}

/** Each `yield` is one turn: what the model says and asks for. It resumes with the results. */
export type Script<Result = string> = Generator<{ say: string; calls: ScriptedCall[] }, Result, ToolResult[]>

/** How a competent model would go about each kind of question, on one kind of server. */
export type Plans = { [Kind in QuestionKind]: (subjects: Subjects<Kind>, context: Context) => Script }

/** Thrown to end a script early. Its message is the final reply. */
class Conclusion extends Error {}

export const conclude = (sentence: string, answer: string | number | string[]) =>
  `${sentence}\nANSWER: ${Array.isArray(answer) ? answer.join(', ') || 'none' : answer}`

export const giveUp = (why: string) => new Conclusion(conclude(why, "can't"))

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
  if (only === undefined) throw new Conclusion(conclude(`There is no monster called ${asked}.`, 'none'))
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
  function turn(context: Context) {
    const { messages } = context
    const start = messages.findLastIndex(({ role }) => role === 'user')
    const question = messages[start]
    const script = begin(question?.role === 'user' ? question.text : '', context)
    let step = script.next()
    for (const message of messages.slice(start)) if (message.role === 'tool') step = script.next(message.results)
    if (step.done) return { text: step.value, calls: [] }
    const { say, calls } = step.value
    return { text: say, calls: calls.map((call, index) => ({ id: `call_${messages.length}_${index}`, ...call })) }
  }

  return {
    kind: 'scripted',
    label,
    async turn(context) {
      try {
        return turn(context)
      } catch (error) {
        // A learner's server may answer in any shape, and a script can read only the ones it knows.
        const { message } = error instanceof Conclusion ? error : giveUp("My script can't read this server's answer.")
        return { text: message, calls: [] }
      }
    },
  }
}
