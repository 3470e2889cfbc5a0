import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'has a fixed tenant': {
    fails: 'scoped',
    edits: [['ctx.http?.authInfo?.extra?.tenant as string | undefined', "'south'"]],
  },
  'knows only north and south': {
    fails: 'scoped',
    edits: [
      [
        'ctx.http?.authInfo?.extra?.tenant as string | undefined',
        "ctx.http?.authInfo?.extra?.tenant === 'south' ? 'south' : 'north'",
      ],
    ],
  },
  'has a constant note': {
    fails: 'policyNote',
    edits: [['${tenant}.`', 'north or south.`']],
  },
  'hides only addresses at example.org': {
    fails: 'redacted',
    edits: [['replace(EMAIL,', 'replace(/[\\w.]+@example\\.org/g,']],
  },
  'drops the secret field but leaves codes in notes': {
    fails: 'redacted',
    edits: [
      [', access_code', ''],
      [".replace(CODE, '[hidden]')", ''],
    ],
  },
} satisfies WrongSolutions
