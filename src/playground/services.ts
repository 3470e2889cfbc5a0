import type { Catalog } from '../dataset/catalog.ts'
import type { Postgres } from '../db/database.ts'
import { createMonsterService } from '../servers/monsters/server.ts'
import type { Service } from '../servers/service.ts'
import { createSqlService } from '../servers/sql/server.ts'
import { weatherService } from '../servers/weather/server.ts'
import type { BuiltInServer } from './servers.ts'

export type ServiceOptions = Parameters<typeof createMonsterService>[0] & { db: Postgres; catalog: Catalog }

export const createServices = (options: ServiceOptions) =>
  ({
    monsters: createMonsterService(options),
    sql: createSqlService(options),
    'sql-naive': createSqlService({ ...options, naive: true }),
    weather: weatherService,
  }) satisfies Record<BuiltInServer, Service>
