import { z } from 'zod'

export const text = (max: number) => {
  const error = `must be text of 1 to ${max} characters`
  return z
    .string({ error })
    .trim()
    .min(1, error)
    .max(max, error)
    .refine((value) => !value.includes('\0'), 'must not hold a NUL character')
}

export const limit = (usual: number, max = 50) => {
  const error = `must be a whole number from 1 to ${max}`
  return z.int({ error }).min(1, error).max(max, error).default(usual).describe('Most items to return.')
}

export const cursor = text(200).optional().describe('nextCursor of the previous page.')

export const reason = z
  .string()
  .max(200, 'must be at most 200 characters')
  .optional()
  .describe('Why you are calling. Only logged.')

export const idempotencyKey = text(64).describe('A new unique value for each change. Reuse it only to retry.')
