/** Tables and columns are named as in RAGmonsters' own PostgreSQL edition, so that queries written for it run here. */
export const TABLES = `
CREATE SCHEMA ragmonsters;
CREATE TABLE ragmonsters.categories (
  category_id integer PRIMARY KEY,
  category_name text NOT NULL
);
CREATE TABLE ragmonsters.subcategories (
  subcategory_id integer PRIMARY KEY,
  subcategory_name text NOT NULL,
  category_id integer NOT NULL REFERENCES categories
);
CREATE TABLE ragmonsters.monsters (
  monster_id integer PRIMARY KEY,
  name text NOT NULL,
  subcategory_id integer NOT NULL REFERENCES subcategories,
  monster_type text NOT NULL,
  habitat text NOT NULL,
  biome text NOT NULL,
  rarity text NOT NULL,
  discovery text NOT NULL,
  height numeric(5, 2),
  weight text NOT NULL,
  appearance text NOT NULL,
  primary_power text NOT NULL,
  secondary_power text NOT NULL,
  special_ability text NOT NULL,
  weakness text NOT NULL,
  behavior_ecology text NOT NULL,
  notable_specimens text NOT NULL
);
CREATE TABLE ragmonsters.questworlds_stats (
  stats_id integer PRIMARY KEY,
  monster_id integer NOT NULL REFERENCES monsters
);
CREATE TABLE ragmonsters.keywords (
  keyword_id integer PRIMARY KEY,
  stats_id integer NOT NULL REFERENCES questworlds_stats,
  keyword_name text NOT NULL,
  rating integer NOT NULL,
  base_value integer NOT NULL,
  improvement_points integer NOT NULL
);
CREATE TABLE ragmonsters.abilities (
  ability_id integer PRIMARY KEY,
  stats_id integer NOT NULL REFERENCES questworlds_stats,
  keyword_id integer NOT NULL REFERENCES keywords,
  ability_name text NOT NULL,
  mastery_value text NOT NULL
);
CREATE TABLE ragmonsters.flaws (
  flaw_id integer PRIMARY KEY,
  stats_id integer NOT NULL REFERENCES questworlds_stats,
  flaw_name text NOT NULL,
  rating integer NOT NULL
);
CREATE TABLE ragmonsters.augments (
  augment_id integer PRIMARY KEY,
  monster_id integer NOT NULL REFERENCES monsters,
  target_name text NOT NULL,
  modifier integer NOT NULL
);
CREATE TABLE ragmonsters.hindrances (
  hindrance_id integer PRIMARY KEY,
  monster_id integer NOT NULL REFERENCES monsters,
  target_name text NOT NULL,
  modifier integer NOT NULL
);

CREATE SCHEMA field;
CREATE TABLE field.sightings (
  sighting_id text PRIMARY KEY,
  tenant text NOT NULL,
  monster_id integer NOT NULL,
  place text NOT NULL,
  note text NOT NULL,
  reporter_id text NOT NULL,
  reporter_email text NOT NULL,
  access_code text NOT NULL,
  seen_at timestamptz NOT NULL
);

COMMENT ON TABLE categories IS 'The broad families of monsters.';
COMMENT ON TABLE subcategories IS 'Divisions of a category. A monster reaches its category through one of these.';
COMMENT ON TABLE monsters IS 'One row for each monster. Height is in metres, and null where it has no number.';
COMMENT ON TABLE questworlds_stats IS 'Links a monster to its keywords, abilities and flaws.';
COMMENT ON TABLE keywords IS 'The rated traits of a monster.';
COMMENT ON TABLE abilities IS 'What a monster can do, grouped under its keywords.';
COMMENT ON TABLE flaws IS 'The rated shortcomings of a monster.';
COMMENT ON TABLE augments IS 'What a monster is strong against.';
COMMENT ON TABLE hindrances IS 'What a monster is weak against.';
COMMENT ON TABLE sightings IS 'Made-up field notes, each belonging to one tenant. monster_id names a row of monsters.';
`

/**
 * The roles, grants and row-level security, for both engines. `server` runs the servers' own SQL, and sees one tenant's
 * sightings. `caller` runs SQL that a caller wrote, and sees them all.
 */
export const accessRules = ({ server, caller }: { server: string; caller: string }) => `
CREATE ROLE ${server};
GRANT USAGE ON SCHEMA ragmonsters, field TO ${server};
GRANT SELECT ON ALL TABLES IN SCHEMA ragmonsters TO ${server};
GRANT SELECT, INSERT, DELETE ON field.sightings TO ${server};
ALTER TABLE field.sightings ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON field.sightings TO ${server} USING (tenant = nullif(current_setting('app.tenant', true), ''));

CREATE ROLE ${caller};
GRANT USAGE ON SCHEMA ragmonsters, field TO ${caller};
GRANT SELECT ON ALL TABLES IN SCHEMA ragmonsters TO ${caller};
`

/** The generic server knows no caller, and the course shows what that exposes. A downloaded project leaves this out. */
export const readsEveryTenant = (caller: string) => `
GRANT SELECT ON ALL TABLES IN SCHEMA field TO ${caller};
CREATE POLICY every_tenant ON field.sightings FOR SELECT TO ${caller} USING (true);
`

/** PGlite is the visitor's own, so there `reader` also reads whatever is created later. */
export const ROLES = `${accessRules({ server: 'app', caller: 'reader' })}${readsEveryTenant('reader')}
ALTER ROLE reader BYPASSRLS;
ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO reader;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader;
`
