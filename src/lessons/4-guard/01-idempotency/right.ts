import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'uses the ready-made guard': [
    ['import { refuse,', 'import { idempotent, refuse,'],
    ["'tools/call', once", "'tools/call', idempotent()"],
  ],
} satisfies RightSolutions
