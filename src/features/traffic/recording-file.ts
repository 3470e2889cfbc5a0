import { z } from 'zod'
import type { Exchange } from '../../host/exchange.ts'
import { OAUTH_STEPS, type OAuthStep } from '../../host/oauth/steps.ts'
import { RECORDING_FORMAT, type Recording } from '../../host/recording.ts'
import { readExported } from '../storage/exported-file.ts'

/** A full log is 200 MB of frames, to which quoting and HTTP records add. Pins may take it past 10,000 exchanges. */
export const RECORDING_LIMITS = { bytes: 500_000_000, exchanges: 20_000 }

const Count = z.int().min(0).max(1e12)
const oneOf = <const Word extends string>(...words: Word[]) => z.string().trim().toLowerCase().pipe(z.enum(words))
const Headers = z.record(z.string(), z.string())

const encoder = new TextEncoder()

// The file may have been edited, so a frame's size is measured again.
const Frame = z
  .object({ seq: Count, at: z.number(), from: oneOf('client', 'server'), text: z.string() })
  .transform((frame) => ({ ...frame, bytes: encoder.encode(frame.text).length }))

const Recorded: z.ZodType<Exchange> = z.object({
  connection: Count,
  client: z.string().max(100).optional(),
  server: z.string().max(100),
  // A server at a URL may have spoken an older one.
  revision: z.string().max(100),
  transport: oneOf('memory', 'http'),
  id: Count.min(1),
  request: Frame,
  kind: oneOf('request', 'notification', 'stray', 'http'),
  method: z.string(),
  subject: z.string().optional(),
  // A raw frame can have any JSON as its id.
  rpcId: z.union([z.string(), z.number(), z.unknown().transform((id) => JSON.stringify(id))]).optional(),
  status: oneOf(
    'waiting',
    'listening',
    'sent',
    'ok',
    'input-required',
    'tool-error',
    'protocol-error',
    'http-error',
    'cancelled',
    'unanswered',
  ),
  problem: z.string().optional(),
  oauth: oneOf(...(Object.keys(OAUTH_STEPS) as OAuthStep[])).optional(),
  response: Frame.optional(),
  http: z
    .object({
      method: z.string(),
      url: z.string(),
      requestHeaders: Headers,
      status: Count.optional(),
      responseHeaders: Headers.optional(),
      body: z.string().optional(),
    })
    .optional(),
})

const contents = z.object({
  exportedAt: z
    .string()
    .trim()
    .pipe(z.iso.datetime({ offset: true })),
  dropped: Count,
  pinned: z.array(Count),
  exchanges: z
    .array(z.unknown())
    .max(RECORDING_LIMITS.exchanges, `More than ${RECORDING_LIMITS.exchanges.toLocaleString('en')} exchanges`)
    .pipe(z.array(Recorded))
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'Two exchanges have the same id'),
})

export async function readRecording(file: Blob): Promise<Recording> {
  const { format: name, version } = RECORDING_FORMAT
  const madeBy = 'Export traffic'
  const read = await readExported(file, {
    name,
    version,
    oldestVersion: 1,
    madeBy,
    maxBytes: RECORDING_LIMITS.bytes,
    contents,
  })
  return { ...RECORDING_FORMAT, ...read }
}
