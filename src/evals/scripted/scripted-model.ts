import type { Context } from '../../host/agent/model.ts'
import { recognise } from '../golden/questions.ts'
import { DOMAIN_PLANS } from './domain-plans.ts'
import { hasNaiveTools, NAIVE_PLANS } from './naive-plans.ts'
import { giveUp, modelFromScript, type Script } from './script.ts'
import { sqlTool } from './sql-steps.ts'
import { SQL_PLANS } from './sql-plans.ts'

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
  const plan = plans[known.kind] as (subjects: Record<string, string>, context: Context) => Script
  return plan(known.subjects, context)
})
