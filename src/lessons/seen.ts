import type { ExperimentId } from '../evals/experiments/claims.ts'
import type { Result } from '../evals/experiments/result.ts'
import type { Verdict } from '../evals/experiments/verdict.ts'
import type { Attempt } from '../evals/golden/attempt.ts'
import type { Cell } from '../evals/safety/run-safety.ts'
import type { Model } from '../host/agent/model.ts'
import type { Transcript } from '../host/agent/transcript.ts'
import type { Exchange } from '../host/exchange.ts'
import type { LoggedCall } from '../playground/call-log.ts'
import type { Facts } from './facts.ts'
import { parseJson, readResult, type Json } from './result.ts'

/** An exchange with its frames parsed. `server` is `sql-naive` when that switch was on. */
export interface SeenExchange extends Exchange {
  params: Json
  /** The arguments of a tool or a prompt. */
  args: Json
  result: Json
  error?: { code: number; message: string }
  /** The result's text, and its structured content or else that text as JSON. */
  text: string
  data: Json
  /** What the server logged of this call, spans included. */
  log?: LoggedCall
}

/** One server's part in a Compare run. Only a golden task that has ended has a grade. */
export interface SeenLane extends Partial<Pick<Attempt, 'grade'>> {
  server: string
  model: Model['kind']
  question: string
  transcript: Transcript
}

/** All that has happened since the lesson's scene was set, oldest first. */
export interface Seen {
  facts: Facts
  exchanges: SeenExchange[]
  /** The `tools/call` exchanges that have ended. */
  calls: SeenExchange[]
  /** What Traffic has shown in detail, with the tab if one was picked. A call opens there by itself. */
  inspected: (SeenExchange & { tab?: string })[]
  /** `changed`: the naive server's damage is there now. `restored`: it was there, and a reset undid it. */
  database: { changed: boolean; restored: boolean }
  lanes: SeenLane[]
  experiments: Partial<Record<ExperimentId, Result & { verdict: Verdict }>>
  /** The latest run of each suite that reached its end. */
  golden?: Attempt[]
  safety?: Cell[]
  downloaded: boolean
}

export function readExchange(exchange: Exchange, log?: LoggedCall): SeenExchange {
  const params = parseJson(exchange.request.text)?.params ?? {}
  const { result, error } = parseJson(exchange.response?.text ?? '') ?? {}
  return { ...exchange, params, args: params.arguments ?? {}, result, error, ...readResult(result), log }
}
