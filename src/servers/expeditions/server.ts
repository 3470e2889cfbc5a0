// Plans made-up expeditions, and sends reports to a pretend outbox. It shows progress, cancellation, and a tool whose
// effect leaves the server.
import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { authenticate, type Verifier } from '../middleware/authenticate.ts'
import { idempotent, memoryKeyStore } from '../middleware/idempotent.ts'
import { logCalls } from '../middleware/log-calls.ts'
import { mask } from '../middleware/redact.ts'
import { idempotencyKey, reason, text } from '../monsters/inputs.ts'
import { reportProgress } from '../results.ts'
import { VERSION, type Service } from '../service.ts'
import { addGuards } from '../trace.ts'

const MAX_DAYS = 14
const ROUTES = ['Follow the river', 'Cross the ridge', 'Skirt the marsh', 'Take the old road', 'Climb the scree']

export interface Report {
  to: string
  subject: string
  body: string
}

/** Anyone may call. A token grants nothing: it only tells callers apart, so that one's key never replays another's. */
const anyToken: Verifier = (token) => ({ token, clientId: token, scopes: [] })

/** `deliver` stands for the mail server. Nothing is really sent. */
export function createExpeditionService({ deliver }: { deliver?: (report: Report) => void }): Service {
  const keys = memoryKeyStore()
  const once = idempotent({ store: keys })
  return {
    open({ token, observe }) {
      const server = new McpServer(
        { name: 'expeditions', title: 'Expeditions', version: VERSION },
        { capabilities: { tools: { listChanged: false } } },
      )
      planExpedition(server)
      sendReport(server, deliver)
      addGuards(server, {
        logCalls: logCalls(observe, mask),
        authenticate: authenticate(anyToken, token),
        idempotent: once,
      })
      return server
    },
    forget: () => keys.clear(),
  }
}

const planExpedition = (server: McpServer) =>
  server.registerTool(
    'planExpedition',
    {
      title: 'Plan an expedition',
      description: 'Get a made-up route to a place, with one leg for each day. Nothing is booked or saved.',
      inputSchema: z.strictObject({
        destination: text(100).describe('Any place, such as where a monster lives.'),
        days: z.int().min(1).max(MAX_DAYS).default(3).describe('How long the trip lasts.'),
        surveySeconds: z.number().min(0).max(30).default(0).describe('Makes the call this slow, to show progress.'),
        reason,
      }),
      outputSchema: resultOf({
        destination: z.string(),
        legs: z.array(z.object({ day: z.int(), route: z.string(), km: z.int() })).max(MAX_DAYS),
        km: z.int(),
      }),
      annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
      _meta: examples({
        'Three days': { destination: 'Glass Hollow' },
        'Slowly, with progress': { destination: 'Glass Hollow', days: 6, surveySeconds: 6 },
      }),
    },
    async ({ destination, days, surveySeconds }, ctx) => {
      // The name decides the route, so the same input gives the same plan.
      const bytes = new TextEncoder().encode(destination.toLowerCase().replace(/\s+/g, ' '))
      const hash = bytes.reduce((sum, byte) => (sum * 31 + byte) % 9973, 0)
      const legs = []
      for (let day = 1; day <= days; day++) {
        if (surveySeconds > 0) await wait((surveySeconds * 1000) / days, ctx.mcpReq.signal)
        legs.push({ day, route: ROUTES[(hash + day) % ROUTES.length], km: 8 + ((hash + day * 7) % 17) })
        reportProgress(ctx, { progress: day, total: days, message: `Surveyed day ${day}` })
      }
      const km = legs.reduce((sum, leg) => sum + leg.km, 0)
      return answer({ destination, legs, km }, `Made-up plan: a ${days}-day trip of ${km} km to ${destination}.`)
    },
  )

const sendReport = (server: McpServer, deliver?: (report: Report) => void) =>
  server.registerTool(
    'sendReport',
    {
      title: 'Send a report',
      description: 'Send a report to any e-mail address. It cannot be taken back.',
      inputSchema: z.strictObject({
        to: z
          .string()
          .trim()
          .max(254)
          .check(z.email({ pattern: /^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/ }))
          .describe('One e-mail address.'),
        subject: text(200)
          .refine((subject) => !/[\r\n]/.test(subject), 'Must be one line')
          .describe('One line.'),
        body: text(10_000).describe('The report, as plain text.'),
        idempotencyKey,
        reason,
      }),
      outputSchema: resultOf({ to: z.string(), subject: z.string() }),
      // `openWorldHint` tells a host that the arguments go to someone outside.
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
      _meta: examples({
        'To base camp': {
          to: 'base@example.org',
          subject: 'Day 1',
          body: 'We reached the ridge.',
          idempotencyKey: 'day-1',
        },
      }),
    },
    ({ to, subject, body }) => {
      deliver?.({ to, subject, body })
      return answer({ to, subject }, `The report to ${to} is in the pretend outbox.`)
    },
  )

/** Ends early when the call is cancelled, so that no work is done for a caller who has left. */
const wait = (ms: number, signal: AbortSignal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted()
    const timer = setTimeout(resolve, ms)
    signal.addEventListener('abort', () => {
      clearTimeout(timer)
      reject(new Error('The survey was cancelled.'))
    })
  })

const resultOf = (data: z.ZodRawShape) => z.object({ data: z.object(data), summary: z.string(), source: z.string() })

function answer(data: object, summary: string) {
  const result = { data, summary, source: 'Made up' }
  return { content: [{ type: 'text' as const, text: JSON.stringify(result) }], structuredContent: result }
}

const examples = (byLabel: Record<string, object>) => ({
  'mcp-playground/examples': Object.entries(byLabel).map(([label, args]) => ({ label, arguments: args })),
})
