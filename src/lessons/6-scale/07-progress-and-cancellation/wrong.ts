import type { WrongSolutions } from '../../wrong-solutions.ts'

const CHECK = 'if (ctx.mcpReq.signal.aborted) break'

export default {
  'reports a total that is always reached': {
    fails: 'progress',
    edits: [['total: squares', 'total: square']],
  },
  'makes up a token when there is none': {
    fails: 'unasked',
    edits: [['_meta?.progressToken', "_meta?.progressToken ?? 'survey'"]],
  },
  'only stops reporting when it is cancelled': {
    fails: 'stops',
    edits: [
      [CHECK, ''],
      ['progressToken === undefined', 'progressToken === undefined || ctx.mcpReq.signal.aborted'],
    ],
  },
  'stops every survey when one is cancelled': {
    fails: 'stops',
    edits: [
      ['serveStdio(() => {', 'let stopped = false\nserveStdio(() => {'],
      [CHECK, 'if ((stopped ||= ctx.mcpReq.signal.aborted)) break'],
    ],
  },
} satisfies WrongSolutions
