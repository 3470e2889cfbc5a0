import { parseArgs } from 'node:util'
import { UsageError, type Command } from '../command.ts'
import { databaseUrl } from '../database-url.ts'

export default {
  usage: `mcp-playground load [--role-prefix <name>]
  Loads the data set into the PostgreSQL database in DATABASE_URL, for serve --postgres. It overwrites nothing.
  --role-prefix <name>     Names the roles that it creates <name>_app and <name>_reader; mcp by default`,

  async run(args) {
    const { values } = parseArgs({ args, options: { 'role-prefix': { type: 'string', default: 'mcp' } } })
    const prefix = values['role-prefix'].trim().toLowerCase()
    if (!/^[a-z][a-z\d_]{0,39}$/.test(prefix))
      throw new UsageError('--role-prefix takes a letter, then at most 39 letters, digits or underscores.')
    const url = databaseUrl()
    const roles = { server: `${prefix}_app`, caller: `${prefix}_reader` }

    const [{ default: dataset }, { loadDataset }] = await Promise.all([
      import('virtual:dataset'),
      import('../pg-dataset.ts'),
    ])
    await loadDataset(url, dataset, roles).catch((error: Error) => {
      if (/role ".*" already exists/.test(error.message))
        error.message += ' Roles belong to the whole cluster, and --role-prefix gives other names.'
      throw error
    })
    console.log(`Loaded ${dataset.about.title}, ${dataset.monsters.length} monsters, into the schemas ragmonsters, field and mcp_guards.
Now create a login for each server, and put it in DATABASE_URL:
  CREATE ROLE ${prefix}_monsters LOGIN PASSWORD '…' IN ROLE ${roles.server};  -- serve monsters --postgres
  CREATE ROLE ${prefix}_sql LOGIN PASSWORD '…' IN ROLE ${roles.caller};  -- serve sql --postgres`)
  },
} satisfies Command
