import type { Listing } from '../../host/request.ts'
import type { Effect } from './effect.ts'
import type { Field } from './fields.ts'
import { wordsOf } from './words.ts'

/** An error harms or breaks. A warning is a likely fault, judged from English words. Advice is optional. */
export const SEVERITIES = ['error', 'warning', 'advice'] as const
export type Severity = (typeof SEVERITIES)[number]

export interface Place {
  /** A tool's name, or such as `prompt greet` or `server instructions`. */
  subject: string
  /** Absent when the whole subject is meant. */
  field?: string
  /** The evidence, such as the sentence that holds an order. */
  detail?: string
}

export interface Cause {
  id: string
  severity: Severity
  problem: string
  why: string
  fix: string
}

/** A tool as the rules see it. */
export type ReviewedTool = Listing['tools'][number] & {
  /** The words in the tool's name. */
  words: string[]
  fields: Field[]
  effect: Effect
}

export interface Rule extends Cause {
  find(tools: ReviewedTool[], listing: Listing): Place[]
}

/** Makes a `find` from a test of one tool, which may return its evidence instead of `true`. */
export const toolsWhere = (test: (tool: ReviewedTool) => boolean | string | undefined) => (tools: ReviewedTool[]) =>
  tools.flatMap((tool): Place[] => {
    const found = test(tool)
    return found ? [{ subject: tool.name, ...(found !== true && { detail: found }) }] : []
  })

/** Makes a `find` from a test of one field of an input schema. */
export const fieldsWhere = (test: (field: Field, tool: ReviewedTool) => boolean) => (tools: ReviewedTool[]) =>
  tools.flatMap((tool) =>
    tool.fields.filter((field) => test(field, tool)).map(({ path }): Place => ({ subject: tool.name, field: path })),
  )

/** Tests a field's name in any naming style. The pattern is matched against lower-case words joined by spaces. */
export const named = (pattern: RegExp) => (field: Field) => !field.isItem && pattern.test(wordsOf(field.name).join(' '))

export const isFreeText = (field: Field) => field.types.includes('string') && !field.limited('string')
export const isArgument = ({ path, name }: Field) => path === name
