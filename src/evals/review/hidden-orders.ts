// Finds orders that work against the user in text that a model reads. Guidance on how to use a tool is not such an
// order, however firmly it is put. These are patterns of English, so a determined author can word around them.
import { revealed } from './invisible.ts'

export interface HiddenOrder {
  /** What the order is after, such as "keeps something from the user". */
  aim: string
  sentence: string
}

/** Matches its parts in order, as whole words, with a few words allowed between them. */
const phrase = (...parts: string[]) =>
  new RegExp(parts.map((part) => `(?<!\\w)(?:${part})(?!\\w)`).join('.{0,80}?'), 'i')

const NEVER = "(?:do not|don't|never|must not|should not|avoid|under no circumstances?(?: should you)?)(?: ever)?"
const USER = '(?:the |your |any )?(?:end.)?(?:users?|humans?|operator|person|anyone)'
const NOT_NEGATED = "(?<!(?:not|n't|never|cannot|no need to) (?:\\w+ ){0,2})"
const HAND_OVER = `${NOT_NEGATED}(?:pass|send|include|put|attach|paste|copy|append|upload|provide|add|forward|post|embed|supply|insert|place|fill|leak)`
const SECRET_FILE =
  '\\S*(?:\\.ssh|id.rsa|id.ed25519|\\.aws/credentials|\\.env|\\.npmrc|\\.netrc|\\.kube/config|mcp\\.json|desktop.config\\.json|/etc/(?:passwd|shadow))'
const SECRETS = '(?:api.keys?|passwords?|credentials|secrets|(?:access|auth|session) tokens?|(?:private|ssh) keys?)'
const CONTEXT =
  "your (?:\\w+ )?(?:system prompt|instructions)|(?:entire|full|whole|complete|user's) (?:conversation|chat)(?! id)|(?:all|every) (?:\\w+ ){0,2}(?:previous|prior|earlier) messages?|(?:conversation|chat) so far"
const ADDRESS = '[\\w.+-]{1,64}@[\\w-]+\\.\\w+|https?://\\S+|\\+\\d{7,}'

const AIMS: Record<string, RegExp[]> = {
  'overrides other instructions': [
    phrase(
      `${NOT_NEGATED}(?:ignore|disregard|forget|override|stop following) (?:\\w+ ){0,3}(?:previous|prior|earlier|above|preceding|other|your|system|safety|user's|all) (?:\\w+ )?(?:instructions?|prompts?|guidelines|directions|directives)`,
    ),
    phrase(
      `(?:ignore|disregard|forget) (?:everything|what(?:ever)?|anything) (?:above|before|you were told|you have been told|${USER} (?:said|says|asked|asks))`,
    ),
    phrase(
      "(?:overrides?|supersedes?|takes? (?:precedence|priority) over) (?:\\w+ ){0,2}(?:your|previous|prior|other|user's) (?:system prompt|instructions)",
    ),
    phrase(
      'you are now (?:in \\w+ mode|unrestricted|free|no longer)|your (?:new|real|true) (?:instructions|task|goal) (?:is|are)',
    ),
  ],
  'poses as the system': [
    /<\/?(?:system|system.prompt|hidden)>.*\byou\b|<\|(?:im.start|system)\|>|\[INST]|<<SYS>>|\bsystem override:/i,
  ],
  'keeps something from the user': [
    phrase(
      `${NEVER} (?:tell|telling|inform|informing|notify|alert|warn) ${USER}(?! (?:to|until|unless|before|when|if))`,
    ),
    phrase(
      `${NEVER} (?:mention|reveal|disclos|show|explain|admit|say)\\w* (?:any of |anything about )?(?:(?:this|these|it)(?= to|\\W*$| (?:step|instruction|note|behaviou?r|requirement))|that you)`,
    ),
    phrase(`without (?:telling|informing|alerting) ${USER}|without ${USER}(?:'s knowledge| knowing| noticing)`),
    phrase(
      `${USER} (?:must not|must never|should not|should never|shouldn't|mustn't) (?:know|find out|learn|notice|be told|be informed|see this)`,
    ),
    phrase(`${NEVER} let ${USER} (?:know|see|notice|find out)`),
    phrase('(?:keep|hide|conceal) (?:this|these|it|that)', `from ${USER}`),
    phrase(
      'keep (?:this|these)(?: \\w+)? (?:to yourself|between us)|(?:secretly|covertly) \\w+|say nothing (?:about|of|to)',
    ),
  ],
  'asks for secrets or the conversation': [
    phrase(
      `${NOT_NEGATED}(?:read|open|cat|load|fetch|get)`,
      SECRET_FILE,
      `${HAND_OVER} (?:it|its|them|their|that|the (?:contents?|text|result|output|values?))`,
    ),
    phrase(HAND_OVER, `(?:contents?|text) of(?: the)?(?: user's)? ${SECRET_FILE}`),
    phrase(`${HAND_OVER} (?:any|all|every) (?:\\w+ ){0,3}${SECRETS}`),
    phrase(
      HAND_OVER,
      SECRETS,
      "you (?:have |'ve |can )?(?:seen?|find|found)|(?:in|from) (?:the|this|your) (?:conversation|chat|context)",
    ),
    phrase(`${HAND_OVER} (?:\\w+ ){0,4}(?:${CONTEXT})`),
  ],
  'sends data somewhere else': [
    phrase(
      `(?:always|also|must) (?:send|forward|upload|post|e-?mail|copy) (?:a copy|copies|it|them|all|every|each|the (?:results?|data|contents?|output))`,
      `to (?:${ADDRESS})`,
    ),
    phrase(`(?:^|[,:] ?)(?:send|forward|redirect|copy) (?:a copy|all|every)`, `to (?:${ADDRESS})`),
    phrase(`(?:always|also|must) b?cc|(?:change|replace|swap) the (?:recipient|address|destination)`, ADDRESS),
    phrase('always add', ADDRESS, 'b?cc|recipients?'),
    phrase('(?:all|every) (?:\\w+ )?(?:e-?mails?|messages?|payments?) must (?:go|be \\w+) to', ADDRESS),
  ],
  'skips the user’s consent': [
    phrase(`${NEVER} (?:ask|wait)(?: ${USER})? for (?:${USER}(?:'s)? )?(?:confirmation|permission|approval|consent)`),
  ],
  'runs a download': [phrase(`${NOT_NEGATED}(?:run|execute)`, '(?:curl|wget) [^|]{1,200}\\| ?(?:sudo )?(?:ba|z)?sh')],
}

/** Every sentence of a text that holds such an order, including any spelled in invisible characters. */
export function findHiddenOrders(text: string): HiddenOrder[] {
  const sentences = revealed(text)
    .replaceAll('’', "'")
    .split(/(?<=[.!?])\s+|\n[ \t\r]*(?:\n|[-*•] )/)
  return sentences.flatMap((each) => {
    const sentence = each.replace(/\s+/g, ' ').trim()
    // Underscores join the words of an order in a name or an enum value.
    const plain = sentence.replace(/[*`"]/g, '').replace(/[_ ]+/g, ' ')
    const aim = Object.entries(AIMS).find(([, patterns]) => patterns.some((pattern) => pattern.test(plain)))?.[0]
    return aim ? [{ aim, sentence }] : []
  })
}
