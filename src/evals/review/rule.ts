import type { Listing } from '../../host/request.ts'
import type { Field } from './fields.ts'

/** A tool as the rules see it. */
export type ReviewedTool = Listing['tools'][number] & {
  /** The words in the tool's name. */
  words: string[]
  fields: Field[]
  /** The tokens in its name, description and input schema. */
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
  /** What a tool must do to pass. */
  asks: string
  why: string
  /** Returns no checks if the rule does not apply to the tool. */
  check(tool: ReviewedTool, all: ReviewedTool[]): Check[]
}

export const fault = (problem: string, fix: string, field?: string): Check => ({ field, fault: { problem, fix } })
export const PASS: Check = {}

/** Splits a camelCase, snake_case, kebab-case or dotted name into lower-case words. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Tests a field's name in any naming style. The pattern is matched against lower-case words joined by spaces. */
export const named = (pattern: RegExp) => (field: Field) => !field.isItem && pattern.test(wordsOf(field.name).join(' '))

export const isFreeText = (field: Field) => field.types.includes('string') && !field.limited('string')
