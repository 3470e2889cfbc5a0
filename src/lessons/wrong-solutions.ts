type Replacement = [right: string, wrong: string]

/** A lesson's `wrong.ts`: what each plausible wrong solution does, and how it differs from `solution.ts`. For tests. */
export type WrongSolutions = Record<string, Replacement[]>

/** Throws unless each text stands exactly once, so that no replacement goes stale unnoticed. */
export function spoil(solution: string, replacements: Replacement[]): string {
  return replacements.reduce((code, [right, wrong]) => {
    const parts = code.split(right)
    if (parts.length !== 2) throw new Error(`The solution holds \`${right}\` ${parts.length - 1} times, not once.`)
    return parts.join(wrong)
  }, solution)
}
