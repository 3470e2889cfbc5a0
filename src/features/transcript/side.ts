import { serverLabel } from '../../servers/registry.ts'

/** One side of a comparison: a server, or several that a model is given together. It takes the first one's colour. */
export type Side = string | readonly string[]

export const serversOf = (side: Side) => [side].flat()

export const sideLabel = (side: Side) => serversOf(side).map(serverLabel).join(' + ')
