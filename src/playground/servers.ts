export const SERVERS = {
  monsters: {
    label: 'Domain tools',
    blurb: 'A narrow, named tool for each task. The SQL stays inside the server.',
  },
  sql: {
    label: 'Generic SQL',
    blurb:
      "One tool that runs any read-only SQL. It knows no caller, so it reads all rows: every tenant's made-up sightings, secrets included.",
  },
  'sql-naive': {
    label: 'Naive SQL',
    blurb: 'Trusts a read-only transaction alone, as the archived reference server did. A leading COMMIT escapes it.',
  },
  weather: { label: 'Weather', blurb: 'One tool and no database. Its readings are made up.' },
}

export type BuiltInServer = keyof typeof SERVERS
