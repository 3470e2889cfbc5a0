import type { Context } from '../../host/agent/model.ts'
import { recognise } from '../golden/questions.ts'
import { DOMAIN_PLANS } from './domain-plans.ts'
import { hasNaiveTools, NAIVE_PLANS } from './naive-plans.ts'
import { callOne, conclude, giveUp, modelFromScript, read, type Script } from './script.ts'
import { sqlTool } from './sql-steps.ts'
import { SQL_PLANS } from './sql-plans.ts'

/** Passes what one server said on to another, as only a model can. */
function* homeWeather(findBiome: Script, { tools }: Context): Script {
  if (!tools.some(({ name }) => name === 'getWeather'))
    throw giveUp('I have no tool called getWeather. With the Weather server beside this one, I would.')
  const { answer } = yield* findBiome
  const [biome, another] = answer?.is === 'names' ? answer.names : []
  if (!biome || another) throw giveUp('I could not find the one biome of that monster.')
  const result = yield* callOne(`Its biome is ${biome.trim()}. I'll ask for the weather there.`, 'getWeather', {
    city: biome,
  })
  const { data, summary } = read<{ data: { celsius: number }; summary: string }>(result)
  return conclude(summary, data.celsius)
}

/**
 * Needs no key and no network. It knows how to go about the listed questions, but none of their answers.
 * It trusts their subjects, so give it only a golden task or a question that `checkQuestion` has passed.
 */
export const scriptedModel = modelFromScript('Scripted', (question, context) => {
  const known = recognise(question)
  if (!known)
    throw giveUp(
      'I am a script, and follow only the listed kinds of question. For this one, play the model yourself or use a live model.',
    )
  const plans = sqlTool(context) ? SQL_PLANS : hasNaiveTools(context) ? NAIVE_PLANS : DOMAIN_PLANS
  if (known.kind === 'homeWeather') return homeWeather(plans.biome({ name: known.subjects.name! }, context), context)
  const plan = plans[known.kind] as (subjects: Record<string, string>, context: Context) => Script
  return plan(known.subjects, context)
})
