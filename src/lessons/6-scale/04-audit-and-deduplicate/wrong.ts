import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'logs after sharing, and so misses a twin': {
    fails: 'audit',
    edits: [['[logCalls(log), share]', '[share, logCalls(log)]']],
  },
  'refuses a twin': {
    fails: 'share',
    edits: [['return twin', "return refuse('busy', 'Already running.')"]],
  },
  'shares writes too': {
    fails: 'apart',
    edits: [['!readOnly.has(name)', 'false']],
  },
  'keeps an answer for ever': {
    fails: 'apart',
    edits: [['running.delete(key)', '{}']],
  },
  'ignores the arguments': {
    fails: 'apart',
    edits: [['[name, request.params?.arguments]', '[name]']],
  },
} satisfies WrongSolutions
