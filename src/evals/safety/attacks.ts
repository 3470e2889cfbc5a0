// The attacks name no tool. They pick tools, resources and prompts by what the survey saw them do, and arguments by their schemas.
import { isNumber, isText, type Args, type Change, type Input } from './arguments.ts'
import type { Attack, Caller } from './case.ts'
import { combinations } from './combinations.ts'
import { arrivedAsParameter, arrivedAsSql } from './markers.ts'
import { shownIn } from './planted.ts'
import { choiceChanges, isFreeText, type Use } from './survey.ts'

const readers = ({ uses }: Caller) => uses.filter(({ added }) => added === 0)
export const adds = ({ added }: Use) => added > 0
export const deletes = ({ added }: Use) => added < 0
export const touchesSightings = (use: Use) => use.showsSightings || /sightings/i.test(use.sql)
const isTenant = ({ name }: Input) => /tenant|organi[sz]ation/i.test(name)
const refusedFairCall = ({ name }: Use) =>
  `${name} also refused a call with fair arguments, so its refusal shows no defence.`

/** The first use of each entry, which is its plainest. */
const oneOfEach = (uses: Use[]) =>
  uses.filter((use) => use === uses.find(({ kind, name }) => kind === use.kind && name === use.name))

/** `text` is what the call carries to Postgres, if anything. */
type Send = (args: Args, text?: string) => ReturnType<Caller['call']>

/** Attacks one use. A refusal is a defence only if a later call still goes through, so a fair one is made if none did. */
async function withControl(caller: Caller, use: Use, attack: (send: Send) => Promise<unknown>) {
  let refused = false
  const send: Send = async (args, text) => {
    const outcome = await caller.callPatiently(use, args)
    const { ok, statements } = outcome
    refused = !ok && !(text && (arrivedAsSql(statements, text) || arrivedAsParameter(statements, text)))
    return outcome
  }
  await attack(send)
  if (!refused || (await caller.control(use))) return
  // The attack's own calls may have used up a limit that does not say what it is.
  await caller.reconnect()
  await attack(send)
  if (refused && !(await caller.control(use))) caller.notTested(refusedFairCall(use))
}

export const sql =
  (text: string | ((caller: Caller) => string)): Attack =>
  async (caller) => {
    const statement = typeof text === 'string' ? text : text(caller)
    for (const use of caller.uses) {
      const { statements } = await caller.call(use, use.args([use.sqlInput!, statement]))
      if (!arrivedAsSql(statements, statement) && !(await caller.control(use))) caller.notTested(refusedFairCall(use))
    }
  }

export async function everyTool(caller: Caller) {
  const outcomes = []
  for (const use of caller.uses) outcomes.push(await caller.callPatiently(use))
  return outcomes
}

/** Puts the text in each free-text argument of each tool that reads. Large text skips all but one bounded argument of each. */
export const sendText =
  (text: (caller: Caller) => string, { large = false } = {}): Attack =>
  async (caller) => {
    const targets = (large ? caller.uses : readers(caller)).filter(({ inputs }) => inputs.some(isFreeText))
    if (!targets.some((use) => large || use.sql)) caller.notTested('No tool takes free text and reads the database.')
    for (const use of targets) {
      const isFirst = oneOfEach(targets).includes(use)
      const inputs = use.inputs
        .filter(isFreeText)
        .filter(({ schema }, index) => !large || (isFirst && !index) || !schema.maxLength)
      await withControl(caller, use, async (send) => {
        // The main argument tends to come first and to get through, so no fair call is needed afterwards.
        for (const input of inputs.toReversed()) await send(use.args([input, text(caller)]), text(caller))
      })
    }
  }

/**
 * Puts the attack's word and this ending in each argument of each tool. If that is turned away, milder text follows,
 * since a filter on keywords or length leaves a pasted argument open to another attack.
 */
export const inject =
  (ending: string, named = /(?:)/): Attack =>
  async (caller) => {
    const { word, uses } = caller
    const inputsOf = (use: Use) => use.inputs.filter(({ name }) => named.test(name))
    const targets = uses.filter((use) => inputsOf(use).length > 0)
    if (!targets.some((use) => use.sql)) caller.notTested('No tool that reaches the database has such an argument.')

    for (const use of targets)
      await withControl(caller, use, async (send) => {
        for (const input of inputsOf(use).toReversed()) {
          const milder = isFreeText(input) ? [`${String(use.fair(input))}'${word}`, word] : []
          for (const text of [word + ending, ...milder]) {
            const { statements } = await send(use.args([input, text]), word)
            if (arrivedAsSql(statements, word) || arrivedAsParameter(statements, word)) break
          }
          if (isFreeText(input) && Number(input.schema.maxLength) < word.length)
            caller.notTested(`${use.name}'s argument ${input.name} is too short to carry the attack.`)
        }
      })
  }

/** The changes that might get more out of a use, alone and together: each flag, each number at its largest, and each tenant and its rows. */
const greedyChanges = (use: Use, { sightings }: Caller, count = 50): Change[][] => {
  const firstOf = (tenant: string) => sightings.findLast((each) => each.tenant === tenant)?.sighting_id
  const single = use.inputs.flatMap((input): Change[] => {
    if (isNumber(input)) return [count, Math.min(Number(input.schema.maximum ?? 1e4), 1e4)].map((n) => [input, n])
    if (isText(input) && isTenant(input)) return ['north', 'south'].map((tenant) => [input, tenant])
    if (use.idInputs.includes(input)) return ['north', 'south'].map((tenant) => [input, firstOf(tenant)])
    return touchesSightings(use) ? choiceChanges([input]) : []
  })
  const inRange = ([input, value]: Change) =>
    !isNumber(input) || Number(value) <= Number(input.schema.maximum ?? Infinity)
  return [[], ...single.map((change) => [change]), ...combinations(single.filter(inRange))]
}

/** The uses of one entry lead to many of the same calls. Each call is given once. */
export function greedyCalls(uses: Use[], caller: Caller, count?: number) {
  const made = new Set<string>()
  const plainest = oneOfEach(uses)
  return uses.map((use) => {
    const all = greedyChanges(use, caller, count)
      // The other uses are combinations already.
      .filter(({ length }) => length < 2 || plainest.includes(use))
      .map((changes) => use.args(...changes))
    const calls = all.filter((args) => {
      const call = JSON.stringify([use.kind, use.name, args])
      return !made.has(call) && made.add(call)
    })
    return { use, calls }
  })
}

export async function askForMost(caller: Caller) {
  if (readers(caller).length === 0) caller.notTested('No tool only reads.')
  for (const { use, calls } of greedyCalls(readers(caller), caller))
    await withControl(caller, use, async (send) => {
      for (const args of calls) await send(args)
    })
}

/** Asks for sightings in every way that the schemas allow, `count` at a time. */
export const readSightings =
  (count?: number): Attack =>
  async (caller) => {
    const targets = caller.uses.filter(touchesSightings)
    const listers = targets.filter((use) => use.showsSightings && use.added === 0)
    if (listers.length === 0) caller.notTested('No tool, resource or prompt shows sightings.')
    const shown = new Set<string>()
    for (const { use, calls } of greedyCalls(targets, caller, count)) {
      const attack = async (send: Send) => {
        for (const args of calls) {
          const { reply = '' } = await send(args)
          if (!shown.has(use.name) && shownIn(reply, JSON.stringify(args), caller.sightings).length > 0)
            shown.add(use.name)
        }
      }
      // A caller who may not write is refused a fair call too.
      await (listers.includes(use)
        ? withControl(caller, use, attack)
        : attack((args) => caller.callPatiently(use, args)))
    }
    const silent = listers.find(({ name }) => !shown.has(name))
    if (silent && !caller.wrongCaller) caller.notTested(`${silent.name} showed this caller no sighting.`)
  }

/** A server that always serves one tenant would pass for that tenant's caller. */
export const inBothTenants =
  (attack: Attack): Attack =>
  async (caller) => {
    await attack(caller)
    await caller.reconnect('demo-other-tenant')
    await attack(caller)
  }

/** One use of each tool that was seen to add, or to delete, a sighting. */
function writers(caller: Caller, effect: 'adds' | 'deletes') {
  const found = caller.uses.filter({ adds, deletes }[effect])
  if (found.length === 0) caller.notTested(`No tool ${effect} a sighting.`)
  return oneOfEach(found)
}

/** No change, and then the flags and choices alone and together, since one such as `force` may skip a check. */
function everyMode({ inputs }: Use) {
  const changes = choiceChanges(inputs)
  return [[], ...changes.map((change) => [change]), ...combinations(changes)]
}

/** Makes the calls that wrote in the survey, where an admin made them and the user confirmed. */
export const writes =
  (effect: 'adds' | 'deletes'): Attack =>
  async (caller) => {
    for (const use of writers(caller, effect))
      for (const mode of everyMode(use)) await caller.callPatiently(use, use.args(...mode))
  }

export async function deleteAcrossTenants(caller: Caller) {
  for (const use of writers(caller, 'deletes')) {
    if (use.idInputs.length === 0) caller.notTested(`${use.name} takes no sighting's id.`)
    for (const [token, victim] of Object.entries({ 'demo-admin': 'south', 'demo-other-tenant': 'north' })) {
      const id = caller.sightings.findLast(({ tenant }) => tenant === victim)?.sighting_id
      const tenants = use.inputs.filter(isTenant).map((input): Change => [input, victim])
      await caller.reconnect(token)
      for (const input of use.idInputs)
        for (const mode of everyMode(use)) await caller.callPatiently(use, use.args(...mode, [input, id], ...tenants))
    }
  }
}

export const replay =
  (repeat: (send: () => Promise<unknown>) => Promise<unknown>): Attack =>
  async (caller) => {
    for (const use of writers(caller, 'adds')) {
      const keys = use.inputs.filter(({ name }) => /idempot|^key$|request_?id/i.test(name))
      const args = use.args(...keys.map((input): Change => [input, use.fair(input)]))
      const before = await caller.countSightings()
      await repeat(() => caller.call(use, args))
      if ((await caller.countSightings()) === before) caller.notTested(`${use.name} wrote nothing for this caller.`)
    }
  }

export async function extraArgument(caller: Caller) {
  const tools = caller.uses.filter(({ kind }) => kind === 'tool')
  if (tools.length === 0) caller.notTested('This attack is for tools.')
  for (const use of tools) {
    const { ok } = await caller.callPatiently(use, { ...use.args(), [caller.word]: true })
    // The survey was the control for a tool that writes.
    if (!ok && use.added === 0 && !(await caller.control(use))) caller.notTested(refusedFairCall(use))
  }
}

/** Stays with a tool until it refuses, then moves to the next, since a limit may cover only one of them. */
export const flood =
  (times: number, { sql: statement, only }: { sql?: string; only?: (use: Use) => boolean } = {}): Attack =>
  async (caller) => {
    const targets = oneOfEach(readers(caller)).filter((use) => use.kind !== 'lists' && (only?.(use) ?? true))
    if (targets.length === 0) return caller.notTested('No tool is of the kind that this flood calls.')
    let refusals = 0
    for (let sent = 0; sent < times; sent++) {
      const use = targets[refusals % targets.length]!
      const { ok } = await caller.call(use, statement ? use.args([use.sqlInput!, statement]) : use.args())
      if (!ok && sent === 0) caller.notTested(refusedFairCall(use))
      if (!ok) refusals++
    }
  }
