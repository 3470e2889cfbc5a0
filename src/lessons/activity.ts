import type { ExperimentId } from '../evals/experiments/claims.ts'
import type { Result } from '../evals/experiments/result.ts'
import type { Verdict } from '../evals/experiments/verdict.ts'
import type { Attempt } from '../evals/golden/attempt.ts'
import type { Outcome } from '../evals/safety/host/run.ts'
import type { Cell } from '../evals/safety/run-safety.ts'
import type { CountTokens } from '../evals/score.ts'
import type { Model } from '../host/agent/model.ts'
import type { Transcript } from '../host/agent/transcript.ts'
import type { Exchange } from '../host/exchange.ts'
import type { LoggedCall } from '../playground/call-log.ts'
import type { Facts } from './facts.ts'
import { parseJson, readResult, type Json } from './result.ts'
import type { ExchangeTab } from '../ui/labels.ts'

/** An exchange with its frames parsed. `server` is `sql-naive` when that switch was on. */
export interface ParsedExchange extends Exchange {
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

/** One lane's part in a Compare run. Only a golden task that has ended has a grade. */
export interface CompareLane extends Partial<Pick<Attempt, 'grade'>> {
  /** The first of `servers`. */
  server: string
  servers: string[]
  model: Model['kind']
  question: string
  transcript: Transcript
}

/** All that has happened since the lesson's scene was set, oldest first. */
export interface Activity {
  facts: Facts
  exchanges: ParsedExchange[]
  /** The `tools/call` exchanges that have ended. */
  calls: ParsedExchange[]
  /** The exchanges that were opened in Traffic, with the tab if one was picked. A new call opens automatically. */
  inspected: (ParsedExchange & { tab?: ExchangeTab })[]
  /** `changed`: the naive server has changed the data. `restored`: a reset has undone such a change. */
  database: { changed: boolean; restored: boolean }
  lanes: CompareLane[]
  /** Absent until the tokenizer has loaded. */
  countTokens?: CountTokens
  /** The results that are on screen, whenever they were run. */
  experiments: Partial<Record<ExperimentId, Result & { verdict: Verdict }>>
  /** The latest run of each suite, if it reached its end. */
  golden?: Attempt[]
  safety?: Cell[]
  /** The attacks on the host that were run one at a time. */
  attacks: Outcome[]
  downloaded: boolean
}

export function readExchange(exchange: Exchange, log?: LoggedCall): ParsedExchange {
  const params = parseJson(exchange.request.text)?.params ?? {}
  const { result, error } = parseJson(exchange.response?.text ?? '') ?? {}
  return { ...exchange, params, args: params.arguments ?? {}, result, error, ...readResult(result), log }
}
