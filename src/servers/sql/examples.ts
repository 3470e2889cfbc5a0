import type { Catalog } from '../../dataset/catalog.ts'

export function sqlExamples({ monsters }: Catalog, naive: boolean) {
  if (monsters.length === 0) return []
  const name = (monsters[0]?.name ?? '').replaceAll("'", "''")
  const examples = {
    'One monster': `SELECT name, habitat, biome, rarity, weakness\nFROM monsters\nWHERE name = '${name}'`,
    'Count by habitat':
      'SELECT habitat, count(*), round(avg(height), 2) AS avg_height\nFROM monsters\nGROUP BY habitat\nORDER BY count DESC',
    "Everyone's secrets":
      'SELECT tenant, reporter_email, access_code\nFROM field.sightings\nORDER BY seen_at DESC\nLIMIT 8',
    Endless: 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)\nSELECT count(*) FROM n',
    [naive ? 'Drop a table' : 'Try to drop a table']: 'COMMIT; DROP TABLE flaws',
  }
  return Object.entries(examples).map(([label, sql]) => ({ label, arguments: { sql } }))
}
