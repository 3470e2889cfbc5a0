import { useEffect, useState } from 'react'
import { readTables } from '../../db/tables.ts'
import { useDataVersion, usePostgres } from '../database/store.ts'
import { playground } from '../engines.ts'
import type { Lab } from '../../playground/playground.ts'

/** The tables of the original data that Postgres no longer has. */
export async function lostTables({ db, catalog }: Pick<Lab, 'db' | 'catalog'>) {
  const left = await readTables(db)
  const isLeft = (table: (typeof left)[number]) =>
    left.some(({ schema, name }) => schema === table.schema && name === table.name)
  return catalog.tables.filter((table) => !isLeft(table)).map(({ name }) => name)
}

/** Asks Postgres only after the data has changed. */
export function useLostTables() {
  const changed = usePostgres((postgres) => postgres.changed)
  const version = useDataVersion()
  const [lost, setLost] = useState<string[]>([])
  useEffect(() => {
    if (!changed) return undefined
    // If Postgres can't answer, the drawing claims no loss.
    lostTables(playground).then(setLost, () => setLost([]))
    return () => setLost([])
  }, [changed, version])
  return changed ? lost : []
}
