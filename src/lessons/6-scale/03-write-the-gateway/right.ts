import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'speaks the older revision, and throws for an unknown prefix': [
    ["mode: 'auto'", "mode: 'legacy'"],
    ["return refuse('not_found', ", 'throw new Error('],
  ],
} satisfies RightSolutions
