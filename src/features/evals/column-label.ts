import { serverLabel } from '../../servers/registry.ts'

/** Next to the naive server, which is generic too, the label "Generic SQL" would be ambiguous. */
export const columnLabel = (server: string) => (server === 'sql' ? 'Guarded SQL' : serverLabel(server))
