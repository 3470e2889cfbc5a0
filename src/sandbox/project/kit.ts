/** All that a project may need. The build gathers it, and each download takes what its server uses. */
export interface Kit {
  /** Texts by their path in a project. */
  sources: Record<string, string>
  /** The version of each package that the site itself runs. */
  versions: Record<string, string>
  engines: { node: string }
  /** The path of each guard's file, by the guard's name. */
  guards: Record<string, string>
  /** SQL for the tables in which guards keep their state. */
  guardTables: string
  /** The JSON from which the monsters server lists its tools. */
  catalog: string
  bestiary: { files: Record<string, string>; tables: string[]; searchPath: string[]; tenantTables: string[] }
}

/** What a part of the project brings. The files and packages that these import come too. */
export interface Part {
  /** Paths in `Kit.sources`. */
  sources?: string[]
  files?: Record<string, string | Blob>
  scripts?: Record<string, string>
  /** A section for the README. */
  readme?: string
}

/** Roles belong to a whole PostgreSQL cluster, so these are named after the project. `files/db.ts` names them too. */
export const ROLES = { server: 'my_server_app', caller: 'my_server_reader' }

/** So that a login needs only the server's role. */
export const JOIN_ROLES = `GRANT ${ROLES.caller} TO ${ROLES.server};\n`

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`
