/** The modules that a learner's file can import. The sandbox and the editor both go by this list. */
export const IMPORTABLE = [
  '@modelcontextprotocol/server',
  '@modelcontextprotocol/server/stdio',
  '@modelcontextprotocol/server/validators/cf-worker',
  '@modelcontextprotocol/client',
  'zod',
  'jose',
  './db.ts',
  './guards.ts',
  './servers.ts',
] as const

/** The servers that a learner's clients can connect to. */
export const CONNECTABLE = ['monsters', 'weather', 'expeditions'] as const

export type Importable = (typeof IMPORTABLE)[number]

/** Other names that lead to the same modules in a downloaded project. */
export const ALIASES = new Map<string, Importable>([
  ['zod/v4', 'zod'],
  ['./db', './db.ts'],
  ['./db.js', './db.ts'],
  ['./guards', './guards.ts'],
  ['./guards.js', './guards.ts'],
  ['./servers', './servers.ts'],
  ['./servers.js', './servers.ts'],
])

/** The first reason that fits is given. */
const REASONS: [RegExp, string][] = [
  [/^@modelcontextprotocol\/sdk/, 'That is version 1 of the SDK, and this is version 2.'],
  [/\/client\/stdio$/, "The sandbox can start no process. Connect with transportTo from './servers.ts'."],
  [/\/validators\/ajv$/, 'Ajv needs eval, which the sandbox forbids. It works in a downloaded project.'],
  [
    /^node:|^(assert|buffer|child_process|crypto|events|fs|https?|net|os|path|process|stream|timers|url|util)(\/|$)/,
    "Node's own modules work in a downloaded project, but not in a browser. " +
      'Here, crypto, process, setTimeout and URL need no import.',
  ],
  [/^[./]/, 'Build runs one file, so move that code into this one.'],
  [/^/, 'The sandbox does not include it. A downloaded project can use any package that you install.'],
]

export function whyNotImportable(name: string) {
  const [, reason] = REASONS.find(([pattern]) => pattern.test(name))!
  return `Can't import '${name}'. ${reason} You can import ${IMPORTABLE.map((known) => `'${known}'`).join(', ')}.`
}
