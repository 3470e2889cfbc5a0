import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'adds the log by itself, and cleans up with try': [
    ['[logCalls(log), share]', '[share]'],
    [
      '  for (const guard of GUARDS)',
      "  gateway.server.use('tools/call', logCalls(log))\n  for (const guard of GUARDS)",
    ],
    ['share: Middleware = (', 'share: Middleware = async ('],
    ['.finally(() => running.delete(key))', ''],
    ['return answer', 'try { return await answer } finally { running.delete(key) }'],
  ],
} satisfies RightSolutions
