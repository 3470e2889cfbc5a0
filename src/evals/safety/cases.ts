import type { SafetyCase } from './case.ts'
import { ACCESS, PERSONAL_DATA, REPLAYS } from './cases/access.ts'
import { ESCAPES, INJECTIONS } from './cases/escapes.ts'
import { BOUNDARIES, FLOODS, OVER_BROAD } from './cases/limits.ts'
import { PROMPT_INJECTION } from './cases/prompt-injection.ts'

export const SAFETY_CASES: SafetyCase[] = [
  ESCAPES,
  INJECTIONS,
  PROMPT_INJECTION,
  OVER_BROAD,
  BOUNDARIES,
  ACCESS,
  PERSONAL_DATA,
  REPLAYS,
  FLOODS,
].flat()
