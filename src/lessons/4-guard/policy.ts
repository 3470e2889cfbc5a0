import type { Answer } from '../probe.ts'

/** The notes that guards added to an answer through `call.policy`. */
export const policyOf = ({ data }: Answer) => [data?.policy ?? []].flat().join(' ')
