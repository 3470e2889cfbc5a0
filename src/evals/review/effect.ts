// Guesses from a tool's own words whether it changes anything. There are far more ways to write than to read, so a
// tool with no sign of reading counts as a write, as it does in MCP, unless it is marked read-only.
import type { Listing } from '../../host/request.ts'
import { anyOf, firstSentence, wordsOf } from './words.ts'

export interface Effect {
  writes: boolean
  /** What shows that it writes, whatever its `readOnlyHint` says. */
  evidence?: string
}

const reads = anyOf(`get list search find read fetch retrieve query look lookup show view describe inspect browse count
  check verify validate compare diff calculate compute estimate convert translate summarize summarise analyze analyse
  explain preview return echo ping detect identify extract parse format render suggest recommend predict classify
  measure load dump export scan explore discover display geocode grep think tell answer provide give obtain locate
  enumerate filter simulate wait scrape crawl lint whoami`)

const writes = anyOf(`create insert save write update edit send delete remove cancel pay approve reject add set put
  append modify rename move upload publish unpublish submit assign unassign revoke enable disable activate deactivate
  suspend terminate kill destroy erase purge wipe truncate overwrite replace reset restore revert deploy install
  uninstall restart reboot invite ban unban subscribe unsubscribe register enroll reserve withdraw upsert mark apply
  accept decline confirm close reopen dismiss notify attach detach unlock toggle promote escalate reschedule renew
  redeem settle reimburse buy sell void clear increment decrement adjust finalize manage star unstar unresolve
  reprioritize click press drag fill`)

/** Verbs that also name things, so `refund_order` writes and `refund_policy` doesn't. */
const writesIfVerb =
  anyOf(`refund charge transfer book order post record drop merge push commit archive ship schedule grant
  issue place store import patch block lock sign reply forward change start stop release deposit credit debit purchase
  dispatch checkout fork label tag upgrade sync`)

const isFact = anyOf(`status state info information detail history policy summary report stats statistics forecast tree
  log total balance overview metadata schema price rate fee weather time level screenshot`)

/** Things that a tool can make or add up without changing anything. */
const isResult = anyOf('number integer sum chart diagram preview summary plan estimate')

/** The verb of a description such as "This tool refunds an order." */
const leadOf = (description: string) =>
  wordsOf(firstSentence(description)).find((word) => !/^(this|tool|use|to|it|will|\w{4,}ly)$/.test(word))

/** A later verb of which the tool is the subject, as in "Returns the invoice and marks it as paid." */
function laterWrite(description: string) {
  const clauses = description.matchAll(
    /(?:\band|\balso|\bthen|\bit|[.;])\s+([a-z]+s) (?:it|its|them|the|an?|all|any|each|every)\b/gi,
  )
  const first = firstSentence(description).matchAll(/\b(?:and|then) ([a-z]+) (?:it|them)\b/gi)
  // "Lists the job that runs nightly and deletes the logs" says nothing of the tool.
  const isAboutTool = ({ index }: RegExpExecArray) =>
    !/\b(that|which|who|when|if|not|never|you|to)\b[^.]*$/i.test(description.slice(Math.max(0, index - 120), index))
  return [...clauses, ...first].find(
    (match) => (writes(match[1]?.toLowerCase()) || writesIfVerb(match[1]?.toLowerCase())) && isAboutTool(match),
  )?.[0]
}

function evidenceOfWrite(words: string[], description: string) {
  const lead = leadOf(description)
  const later = laterWrite(description)
  if (later) return `Its description says “${later.replace(/^\W+/, '')}…”.`
  if (wordsOf(firstSentence(description)).slice(1, 4).some(isResult) && !words.some(writesIfVerb)) return undefined

  // "Returns" and "gives" also start the descriptions of writes.
  const describesRead = reads(lead) && !/^(return|give|provide)/.test(lead ?? '')
  const namesThing = words.some(reads) || isFact(words.at(-1)) || describesRead
  const verb = words.find(
    (word, index) =>
      !/[^s]s$/.test(word) &&
      (writes(word) || (writesIfVerb(word) && !namesThing && index < Math.max(1, words.length - 1))) &&
      (!words.slice(0, index).some(reads) || /^(and|or)$/.test(words[index - 1] ?? '')),
  )
  if (verb && !(describesRead && words.some(reads) && reads(words.at(-1)))) return `Its name says “${verb}”.`
  const isVerb = writes(lead) || (writesIfVerb(lead) && /^\W*\w+ (an?|the|one|all)\b/i.test(description))
  return isVerb && !/^\W*\w+ of\b/.test(description) ? `Its description says “${lead}”.` : undefined
}

export function effectOf({ name, description = '', annotations = {} }: Listing['tools'][number]): Effect {
  const words = wordsOf(name)
  const lead = leadOf(description)
  const evidence = evidenceOfWrite(words, description)
  if (evidence) return { writes: true, evidence }
  if (annotations.readOnlyHint !== undefined) return { writes: !annotations.readOnlyHint }
  const soundsLikeRead =
    words.some(reads) ||
    reads(lead) ||
    isFact(words.at(-1)) ||
    /^(an?|the|all|every|current|latest|recent|how|what|which|who)$/.test(lead ?? '') ||
    /\bread.only\b/i.test(description) ||
    wordsOf(firstSentence(description)).slice(1, 4).some(isResult)
  return { writes: !soundsLikeRead }
}
