import { z } from 'zod'

// A model reads each description on every turn, so these say only what the name and the bounds don't.

export const text = (max: number) => {
  const error = `must be text of 1 to ${max} characters`
  return z
    .string({ error })
    .trim()
    .max(max, error)
    .refine((value) => value !== '', error)
    .refine((value) => !value.includes('\0'), 'must not hold a NUL character')
}

export const limit = (usual: number, max = 50) => {
  const error = `must be a whole number from 1 to ${max}`
  return z.int({ error }).min(1, error).max(max, error).default(usual).describe('Most items')
}

export const cursor = text(200).optional().describe('A nextCursor')

export const reason = z.string().max(200, 'must be at most 200 characters').optional().describe('For the log')

export const idempotencyKey = text(64).describe('New for each change, the same for a retry')

/** An enum that also takes "very rare" for VERY_RARE. */
export function choice<const Value extends string>(values: readonly Value[]) {
  const letters = (typed: string) => typed.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
  return z.preprocess(
    (typed) => (typeof typed === 'string' && values.find((value) => letters(value) === letters(typed))) || typed,
    z.enum(values, { error: `must be one of ${values.join(', ')}` }),
  )
}

/** A list that also takes one value without brackets, as models often send it. */
export const several = <Item extends z.ZodType>(item: Item, max: number) =>
  z.preprocess((typed) => (typeof typed === 'string' ? [typed] : typed), z.array(item).max(max))
