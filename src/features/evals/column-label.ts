import { serverLabel } from '../../servers/registry.ts'

/** Beside the naive server, which is generic too, the usual name would not tell them apart. */
export const columnLabel = (server: string) => (server === 'sql' ? 'Guarded SQL' : serverLabel(server))
