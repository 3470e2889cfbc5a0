import { z } from 'zod'

const NextCall = z.object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()), why: z.string() })

/** One shape for every success: `data` to compute with, `summary` to quote, `next` to go on. */
export const envelope = <Data extends z.ZodType>(data: Data) =>
  z.object({
    data,
    summary: z.string(),
    next: z.array(NextCall),
    source: z.string(),
    policy: z.array(z.string()).optional(),
  })

export const Counts = z.object({
  counts: z.record(z.string(), z.number()),
  members: z.record(z.string(), z.string()).describe('Who is in the largest groups.'),
})

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() })
