import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'throws when it is cancelled, and reports a percentage': [
    ['if (ctx.mcpReq.signal.aborted) break', 'ctx.mcpReq.signal.throwIfAborted()'],
    ['progress: square, total: squares', 'progress: Math.round((100 * square) / squares), total: 100'],
  ],
} satisfies RightSolutions
