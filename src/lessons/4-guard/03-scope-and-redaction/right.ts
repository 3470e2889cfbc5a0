import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'uses the ready-made redact, and puts its note first': [
    ['import { authenticate,', 'import { redact, authenticate,'],
    ['scope, hide]', 'scope, redact()]'],
    [
      'withNote(result, `Scoped to the tenant ${tenant}.`)',
      "{ content: [{ type: 'text', text: `Only ${tenant?.toUpperCase()}` }, ...result.content] }",
    ],
  ],
} satisfies RightSolutions
