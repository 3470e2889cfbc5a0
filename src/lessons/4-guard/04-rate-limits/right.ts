import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'uses the ready-made guard': [
    ['import { refuse,', 'import { rateLimit, refuse,'],
    ["'tools/call', throttle", "'tools/call', rateLimit({ now, tools: Object.fromEntries(PER_MINUTE) })"],
  ],
} satisfies RightSolutions
