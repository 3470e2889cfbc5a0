import type { DatabaseConfig } from '../db/config.ts'

/** Describes `schema.ts` to the engine. It is a file of its own so that the page need not download the schema's SQL. */
export const DATABASE_CONFIG: DatabaseConfig = {
  searchPath: ['ragmonsters', 'field', 'public'],
  roles: { server: 'app', caller: 'reader' },
  writableTables: [{ name: 'field.sightings', primaryKey: 'sighting_id' }],
  warmUp: {
    sql: `
      SELECT json_agg(name ORDER BY ts_rank(to_tsvector('english', m::text), q)) FROM monsters m
      JOIN subcategories USING (subcategory_id), websearch_to_tsquery('english', $1) q WHERE monster_id = 1`,
    params: ['warm'],
  },
}
