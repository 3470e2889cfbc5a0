import type { Exchange } from '../../host/exchange.ts'
import type { Facts } from '../../lessons/facts.ts'
import { readExchange, type Activity, type ParsedExchange, type CompareLane } from '../../lessons/activity.ts'
import { useCompare } from '../compare/store.ts'
import { useHost } from '../connections/store.ts'
import { useHostAttack } from '../evals/host/store.ts'
import { useEvals } from '../evals/store.ts'
import { useExperiments } from '../experiments/store.ts'
import { usePostgres } from '../database/store.ts'
import { logs, wire } from '../engines.ts'
import { useTokenizer } from '../models/tokenizer.ts'
import { useProject } from '../build/project.ts'
import { useTraffic } from '../traffic/store.ts'
import type { ExchangeTab } from '../../ui/labels.ts'

const parsed = new WeakMap<Exchange, ParsedExchange>()

function parse(exchange: Exchange) {
  const known = parsed.get(exchange) ?? readExchange(exchange)
  parsed.set(exchange, known)
  return { ...known, log: logs.of(exchange).at(-1) }
}

/** Records what the visitor does from now on, in every view. */
export function recordActivity(facts: Facts, onChange: () => void) {
  const since = wire.totals.lastId
  const inspected = new Map<string, { id: number; tab?: ExchangeTab }>()
  const lanes = new Map<string, CompareLane>()
  /** The visitor's own connections to their server. The others are those of the probes. */
  const ownConnections = new Set<number>()
  const attacks = new Set<Activity['attacks'][number]>()
  let downloaded = false
  let restored = false

  const stores = [useHost, useTraffic, usePostgres, useCompare, useExperiments, useEvals, useProject]
  const stops = [
    useHost.subscribe(({ servers: { mine } }) => mine?.is === 'listed' && ownConnections.add(mine.line.connection)),
    useTraffic.subscribe(({ selected: id, tab }) => id && inspected.set(`${id} ${tab}`, { id, tab })),
    usePostgres.subscribe(({ changed }, before) => (restored ||= before.changed && !changed)),
    useCompare.subscribe(({ run }) =>
      run?.lanes.forEach(({ servers, transcript, verdict }, at) => {
        const { id, question, model } = run
        lanes.set(`${id} ${at}`, {
          server: servers[0]!,
          servers,
          question,
          model: model.kind,
          transcript,
          grade: verdict?.grade,
        })
      }),
    ),
    useHostAttack.subscribe(({ outcome }) => {
      if (outcome) attacks.add(outcome)
      onChange()
    }),
    useProject.subscribe(() => (downloaded = true)),
    wire.subscribe(onChange),
    ...stores.map((store) => store.subscribe(onChange)),
  ]

  const isFromVisitor = ({ client, server, connection }: Exchange) =>
    !client && (server !== 'mine' || ownConnections.has(connection))

  function activity(): Activity {
    const exchanges = wire
      .all()
      .filter((exchange) => exchange.id > since && isFromVisitor(exchange))
      .map(parse)
    const { golden, safety } = useEvals.getState()
    return {
      experiments: useExperiments.getState().results,
      golden: golden.is === 'done' ? golden.results : undefined,
      safety: safety.is === 'done' ? safety.results : undefined,
      attacks: [...attacks],
      downloaded,
      facts,
      exchanges,
      calls: exchanges.filter(({ method, status }) => method === 'tools/call' && status !== 'waiting'),
      inspected: [...inspected.values()].flatMap(({ id, tab }) => {
        const exchange = wire.get(id)
        return exchange && isFromVisitor(exchange) ? { ...parse(exchange), tab } : []
      }),
      database: { changed: usePostgres.getState().changed, restored },
      lanes: [...lanes.values()],
      countTokens: useTokenizer.getState().count,
    }
  }

  return { activity, stop: () => stops.forEach((stop) => stop()) }
}
