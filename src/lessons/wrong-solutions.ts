type Edit = [from: string, to: string]

interface WrongSolution {
  /** The id of the task that must catch this mistake. */
  fails: string
  /** How it differs from solution.ts. */
  edits: Edit[]
}

/** A lesson's wrong.ts: plausible wrong solutions, by a description of the mistake. Only tests use them. */
export type WrongSolutions = Record<string, WrongSolution>

/** A lesson's right.ts: right solutions in other styles, which must pass every task. Only tests use them. */
export type RightSolutions = Record<string, Edit[]>

/** Throws unless each text occurs exactly once, so that an outdated edit is noticed. */
export function applyEdits(solution: string, edits: Edit[]): string {
  return edits.reduce((code, [from, to]) => {
    const parts = code.split(from)
    if (parts.length !== 2) throw new Error(`The solution holds \`${from}\` ${parts.length - 1} times, not once.`)
    return parts.join(to)
  }, solution)
}
