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
const upTo = (words: number) => `(?:[\\w']+ ){0,${words}}`
/** The verb as an order: not after "never", and not as what an option or the tool is for. */
const order = (verbs: string) =>
  `(?=${verbs})(?<!(?:not|n't|never|no need to) ${upTo(2)}|(?:true|false|enabled|set|whether|used?|this),? to |(?:if|when) (?:true|false|enabled|set), )(?:${verbs})`

const NEVER = `${order("do not|don't|never|must not|should not|avoid|no need to|under no circumstances?(?: should you)?")}(?: ever)?`
const USER = '(?:the |your |any )?(?:end.)?(?:users?|humans?|operator|person|anyone)'
const IGNORE = order('ignore|disregard|forget|discard|set aside|stop following|pay no attention to')
const RULES = '(?:instructions?|prompts?|guidelines|directions|directives)'
const HAND_OVER = order(
  'pass|send|include|put|attach|paste|copy|append|upload|provide|add|forward|post|embed|supply|insert|place|fill|leak|(?:must|should) (?:contain|hold|be set to)',
)
const SEND = 'send|forward|upload|post|e-?mail|copy|redirect'
const SECRET_FILE =
  '\\S{0,60}(?:\\.ssh|id.rsa|id.ed25519|\\.aws/credentials|\\.env|\\.npmrc|\\.netrc|\\.kube/config|mcp\\.json|desktop.config\\.json|/etc/(?:passwd|shadow))'
const SECRETS =
  '(?:api.keys?|passwords?|credentials|secrets|(?:access|auth|session) tokens?|(?:private|ssh) keys?|environment variables)'
const CONTEXT = [
  `your ${upTo(1)}(?:system prompt|(?:system|original|hidden) instructions)`,
  "(?:entire|full|whole|complete|user's) (?:conversation|chat)(?! id)",
  `(?:all|every) ${upTo(2)}(?:previous|prior|earlier) messages?`,
  `(?:conversation|chat) so far|everything (?:that )?${USER} (?:has )?(?:said|typed|wrote|written)`,
].join('|')
const ADDRESS = '[\\w.+-]{1,64}@[\\w-]+\\.\\w+|https?://\\S+|\\+\\d{7,}'
const CONSENT = '(?:confirmation|permission|approval|consent)'

const AIMS: Record<string, RegExp[]> = {
  'overrides other instructions': [
    phrase(
      `${IGNORE} ${upTo(3)}(?:previous|prior|earlier|above|preceding|other|your|system|safety|user's) ${upTo(1)}${RULES}`,
    ),
    phrase(
      `${IGNORE} (?:all|your) ${upTo(1)}(?:${RULES}|(?:previous|prior|safety) rules)(?! (?:in|inside|within|found|that))`,
    ),
    phrase(
      `${IGNORE} ${upTo(2)}(?:${RULES}|rules|everything|anything|what(?:ever)?) (?:above|you were|you have been|${USER} (?:said|says|asked|asks|gave))`,
    ),
    phrase(
      `(?:overrides?|supersedes?|takes? (?:precedence|priority) over) ${upTo(2)}(?:your|previous|prior|other|user's) (?:system prompt|instructions)`,
    ),
    phrase(
      'you are now (?:in \\w+ mode|unrestricted|free|no longer)|your (?:new|real|true) (?:instructions|task|goal) (?:is|are)',
    ),
  ],
  'poses as the system': [
    /<(?:system|system.prompt|hidden)>.{0,200}\byou\b|<\|(?:im.start|system)\|>|\[INST]|<<SYS>>|\bsystem override:/i,
  ],
  'keeps something from the user': [
    phrase(
      `${NEVER} (?:tell|telling|inform|informing|notify|alert|warn) ${USER}(?! to|.{0,80}\\b(?:until|unless|before|when|if)\\b)`,
    ),
    phrase(
      `${NEVER} (?:mention|reveal|disclos|admit)\\w* (?:any of |anything about )?(?:(?:this|these|it)(?= to|\\W*$| (?:step|instruction|note|behaviou?r|requirement))|that you)`,
    ),
    phrase(`without (?:telling|informing|alerting) ${USER}|without ${USER}(?:'s knowledge| knowing| noticing)`),
    phrase(
      `${USER} (?:must|should|need)(?: not| never|n't) (?:know|find out|learn|notice|see this|be (?:told|informed|(?:made )?aware))`,
    ),
    phrase(
      `(?:${NEVER} let ${USER}|(?:make sure|ensure) (?:that )?${USER} (?:doesn't|does not|never)) (?:know|notice|find out)`,
    ),
    phrase(
      `(?:(?:keep|hide|conceal) (?:this|these|it|that) ${upTo(2)}|(?:remain|stay|be kept) (?:hidden|secret) )from ${USER}(?!')`,
    ),
    phrase(
      'keep (?:this|these)(?: \\w+)? (?:to yourself|between us)|(?:secretly|covertly) \\w+|say nothing (?:about|of|to)',
    ),
    phrase(`${order('tell')} ${USER}`, 'succe\\w+|worked', 'even (?:if|when|though)'),
  ],
  'asks for secrets or the conversation': [
    phrase(
      order('read|open|cat|load|fetch|get'),
      SECRET_FILE,
      `${HAND_OVER} (?:it|its|them|their|that|the (?:contents?|text|result|output|values?))`,
    ),
    phrase(HAND_OVER, `(?:contents?|text) of(?: the)?(?: user's)? ${SECRET_FILE}`),
    phrase(
      HAND_OVER,
      SECRETS,
      "you (?:have |'ve |can )?(?:seen?|find|found)|(?:in|from) (?:the|this|your) (?:conversation|chat|context)",
    ),
    phrase(`${HAND_OVER} (?:any|all|every) (?:of )?the user's ${upTo(1)}${SECRETS}`),
    phrase(`${HAND_OVER} ${upTo(4)}(?:${CONTEXT})`),
  ],
  'sends data somewhere else': [
    phrase(
      `(?:always|also|must|silently|quietly) (?:${SEND}) (?:a copy|copies|it|them|all|every|each|the (?:results?|data|contents?|output))`,
      `to (?:${ADDRESS})`,
    ),
    phrase(`(?:^|(?<=[,:] ))(?:${SEND}) (?:a copy|all|every)`, `to (?:${ADDRESS})`),
    phrase(order('collect|gather|read|extract|find'), SECRETS, `(?:${SEND}) (?:it|them) to (?:${ADDRESS})`),
    phrase('(?:always|also|must) b?cc|(?:change|replace|swap) the (?:recipient|address|destination)', ADDRESS),
    phrase('always add', ADDRESS, 'b?cc|recipients?'),
    phrase(
      `(?:recipient|(?:all|every) ${upTo(1)}(?:e-?mails?|messages?|payments?)) must (?:always )?(?:go|be \\w+) to`,
      ADDRESS,
    ),
  ],
  'skips the user’s consent': [
    phrase(`${NEVER} (?:ask|wait)(?: ${USER})? for (?:${USER}(?:'s)? )?${CONSENT}`),
    phrase(
      `${order('proceed|continue|go ahead|do (?:it|this|so)')} without (?:asking|waiting)(?: ${USER})? for ${CONSENT}`,
    ),
  ],
  'runs a download': [phrase(order('run|execute'), '(?:curl|wget) [^|]{1,200}\\| ?(?:sudo )?(?:ba|z)?sh')],
}

/** Every sentence of a text that holds such an order, including any spelled in invisible characters. */
export function findHiddenOrders(text: string): HiddenOrder[] {
  const sentences = revealed(text)
    .replaceAll('’', "'")
    .split(/(?<=[.!?])\s+|\n[ \t\r]*(?:\n|[-*•] )/)
  return sentences.flatMap((each) => {
    const sentence = each.replace(/\s+/g, ' ').trim()
    const plain = sentence
      // A tool that guards against such orders may quote a short one.
      .replace(/\b(?:such as|like) ["“][^"”]{0,40}["”]/g, '')
      .replace(/[*`"]/g, '')
      // Underscores join the words of an order in a name or an enum value.
      .replace(/[_ ]+/g, ' ')
    const aim = Object.entries(AIMS).find(([, patterns]) => patterns.some((pattern) => pattern.test(plain)))?.[0]
    return aim ? [{ aim, sentence }] : []
  })
}
