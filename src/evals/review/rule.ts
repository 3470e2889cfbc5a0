import type { Listing } from '../../host/request.ts'
import type { Field } from './fields.ts'

/** A tool as the rules see it. */
export type ReviewedTool = Listing['tools'][number] & {
  /** Of its name. */
  words: string[]
  fields: Field[]
  /** Of what a host gives the model: name, description and input schema. */
  tokens: number
}

export interface Fault {
  problem: string
  fix: string
}

/** One thing that a rule looked at. It passed unless it has a fault. */
export interface Check {
  field?: string
  fault?: Fault
}

export interface Rule {
  id: string
  title: string
  /** What one check asks for. */
  asks: string
  why: string
  /** Empty where the rule has no bearing on the tool. */
  check(tool: ReviewedTool, all: ReviewedTool[]): Check[]
}

export const fault = (problem: string, fix: string, field?: string): Check => ({ field, fault: { problem, fix } })
export const PASS: Check = {}

/** The same for camelCase, snake_case, kebab-case and dotted names. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Whether a field's name fits, in whatever style it is written. The pattern sees lower-case words and spaces. */
export const named = (pattern: RegExp) => (field: Field) => !field.isItem && pattern.test(wordsOf(field.name).join(' '))

export const isFreeText = (field: Field) => field.types.includes('string') && !field.limited('string')
