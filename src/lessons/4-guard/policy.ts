import type { ProbeReply } from '../probe.ts'

/** The notes that guards added to an answer through `call.policy`. */
export const policyOf = ({ data }: ProbeReply) => [data?.policy ?? []].flat().join(' ')
