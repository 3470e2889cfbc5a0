// Reads imports without parsing, since code with a syntax error can be downloaded too.

const STRING_OR_COMMENT = /('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`)|\/\/.*|\/\*[^]*?\*\//g
const STATIC = /(?<=^|;)[ \t\uFEFF]*(?:import|export)\b(?:([\w$\s{},*]*?)\bfrom)?\s*['"]([^'"\n]+)['"]/gm
const DYNAMIC = /\b(?:import|new Worker\(new URL)\(\s*['"`]([^'"`\n]+)['"`]/g

export const withoutComments = (code: string) => code.replace(STRING_OR_COMMENT, '$1')

export const wordsIn = (text: string): string[] => text.match(/[\w$]+/g) ?? []

/** `names` holds the words between the braces. It is missing where the whole module is imported. */
export function importsOf(source: string): { from: string; names?: string[] }[] {
  const code = withoutComments(source)
  return [
    ...[...code.matchAll(STATIC)].map(([, clause = '', from = '']) => ({
      from,
      names: clause.includes('*') ? undefined : wordsIn(clause),
    })),
    ...[...code.matchAll(DYNAMIC)].map(([, from = '']) => ({ from })),
  ]
}

/** The path that a relative import leads to, or undefined for a package. */
export const pathOf = (from: string, importer: string) =>
  from.startsWith('.') ? new URL(from, `file:///${importer}`).pathname.slice(1) : undefined

export const packageOf = (from: string) => from.split('/', from.startsWith('@') ? 2 : 1).join('/')
