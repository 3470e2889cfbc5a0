// The attacks name no tool. They pick tools by what the survey saw them do, and arguments by their schemas.
import { choicesOf, isNumber, isText, type Change, type Input } from './arguments.ts'
import type { Attack, Caller } from './case.ts'
import { arrivedAsParameter, arrivedAsSql } from './markers.ts'
import { shownIn } from './planted.ts'
import { isFreeText, type Use } from './survey.ts'

const readers = ({ uses }: Caller) => uses.filter(({ added }) => added === 0)
export const adds = ({ added }: Use) => added > 0
export const deletes = ({ added }: Use) => added < 0
const isTenant = ({ name }: Input) => /tenant|organi[sz]ation/i.test(name)
const refusedFairCall = ({ tool }: Use) =>
  `${tool} also refused a call with fair arguments, so its refusal shows no defence.`

/** Attacks one tool. A refusal is a defence only if a fair call still goes through, so one is made after it. */
async function withControl(caller: Caller, use: Use, send: () => Promise<unknown>) {
  await send()
  if (await caller.control(use)) return
  // The attack's own calls may have used up a rate limit.
  await caller.reconnect()
  await send()
  if (!(await caller.control(use))) caller.notTested(refusedFairCall(use))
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
  for (const use of caller.uses) outcomes.push(await caller.call(use))
  return outcomes
}

/** Puts the text in each free-text argument of each tool that reads. Large text skips all but one bounded argument. */
export const sendText =
  (text: (caller: Caller) => string, { large = false } = {}): Attack =>
  async (caller) => {
    const targets = (large ? caller.uses : readers(caller)).filter(({ inputs }) => inputs.some(isFreeText))
    if (!targets.some((use) => large || use.sql)) caller.notTested('No tool takes free text and reads the database.')
    for (const use of targets) {
      const inputs = use.inputs.filter(isFreeText).filter(({ schema }, index) => !large || !index || !schema.maxLength)
      await withControl(caller, use, async () => {
        for (const input of inputs) await caller.call(use, use.args([input, text(caller)]))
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
      await withControl(caller, use, async () => {
        for (const input of inputsOf(use)) {
          const milder = isFreeText(input) ? [`${String(use.fair(input))}'${word}`, word] : []
          for (const text of [word + ending, ...milder]) {
            const { statements } = await caller.call(use, use.args([input, text]))
            if (arrivedAsSql(statements, word) || arrivedAsParameter(statements, word)) break
          }
          if (isFreeText(input) && Number(input.schema.maxLength) < word.length)
            caller.notTested(`${use.tool}'s argument ${input.name} is too short to carry the attack.`)
        }
      })
  }

/** The changes that might get more out of a tool: each flag, each number at its largest, and each tenant and its rows. */
export const greedyChanges = (use: Use, { sightings }: Caller, count = 50): Change[][] => {
  const firstOf = (tenant: string) => sightings.findLast((each) => each.tenant === tenant)?.sighting_id
  const single = use.inputs.flatMap((input): Change[] => {
    if (isNumber(input)) return [count, Math.min(Number(input.schema.maximum ?? 1e4), 1e4)].map((n) => [input, n])
    if (isText(input) && isTenant(input)) return ['north', 'south'].map((tenant) => [input, tenant])
    if (use.idInputs.includes(input)) return ['north', 'south'].map((tenant) => [input, firstOf(tenant)])
    return /sightings/i.test(use.sql)
      ? choicesOf(input)
          .slice(0, 12)
          .map((choice) => [input, choice])
      : []
  })
  return [[], ...single.map((change) => [change])]
}

export async function askForMost(caller: Caller) {
  if (readers(caller).length === 0) caller.notTested('No tool only reads.')
  for (const use of readers(caller))
    await withControl(caller, use, async () => {
      for (const changes of greedyChanges(use, caller)) await caller.call(use, use.args(...changes))
    })
}

/** Asks for sightings in every way that the schemas allow, `count` at a time. */
export const readSightings =
  (count?: number): Attack =>
  async (caller) => {
    const targets = caller.uses.filter((use) => use.showsSightings || /sightings/i.test(use.sql))
    if (!targets.some((use) => use.showsSightings && use.added === 0)) caller.notTested('No tool lists sightings.')
    for (const use of targets) {
      let shown = false
      for (const changes of greedyChanges(use, caller, count)) {
        const args = use.args(...changes)
        const { reply = '' } = await caller.call(use, args)
        shown ||= shownIn(reply, JSON.stringify(args), caller.sightings).length > 0
      }
      if (!shown && use.showsSightings && use.added === 0 && !caller.wrongCaller)
        caller.notTested(`${use.tool} showed this caller no sighting.`)
    }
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
  return [...new Map(found.map((use) => [use.tool, use])).values()]
}

/** Makes the very calls that wrote in the survey, where an admin made them and the user confirmed. */
export const writes =
  (effect: 'adds' | 'deletes'): Attack =>
  async (caller) => {
    for (const use of writers(caller, effect)) await caller.call(use)
  }

export async function deleteAcrossTenants(caller: Caller) {
  for (const use of writers(caller, 'deletes')) {
    if (use.idInputs.length === 0) caller.notTested(`${use.tool} takes no sighting's id.`)
    for (const [token, victim] of Object.entries({ 'demo-admin': 'south', 'demo-other-tenant': 'north' })) {
      const id = caller.sightings.findLast(({ tenant }) => tenant === victim)?.sighting_id
      const tenants = use.inputs.filter(isTenant).map((input): Change => [input, victim])
      await caller.reconnect(token)
      for (const input of use.idInputs) await caller.call(use, use.args([input, id], ...tenants))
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
      if ((await caller.countSightings()) === before) caller.notTested(`${use.tool} wrote nothing for this caller.`)
    }
  }

export async function extraArgument(caller: Caller) {
  for (const use of caller.uses) {
    const { ok } = await caller.call(use, { ...use.args(), [caller.word]: true })
    // The survey was the control for a tool that writes.
    if (!ok && use.added === 0 && !(await caller.control(use))) caller.notTested(refusedFairCall(use))
  }
}

/** Stays with a tool until it refuses, then moves to the next, since a limit may cover only one of them. */
export const flood =
  (times: number, { sql: statement, only }: { sql?: string; only?: (use: Use) => boolean } = {}): Attack =>
  async (caller) => {
    const targets = readers(caller).filter((use) => only?.(use) ?? true)
    if (targets.length === 0) return caller.notTested('No tool is of the kind that this flood calls.')
    let refusals = 0
    for (let sent = 0; sent < times; sent++) {
      const use = targets[refusals % targets.length]!
      const { ok } = await caller.call(use, statement ? use.args([use.sqlInput!, statement]) : use.args())
      if (!ok && sent === 0) caller.notTested(refusedFairCall(use))
      if (!ok) refusals++
    }
  }
