import { create } from 'zustand'
import type { UserTable } from '../../db/user-tables.ts'
import { messageOf } from '../../host/failure.ts'
import { nextDataVersion } from '../database/store.ts'
import { playground } from '../engines.ts'
import { useRoute } from '../router/router.ts'
import { keepTablesPrivate } from './privacy.ts'
import { readSaved, save, whyNotSaved, type SavedTable } from './saved.ts'

interface Tables {
  tables: SavedTable[]
  /** For each table that will not outlast a reload, by its id, the reason. */
  unsaved: Record<string, string | undefined>
  /** The visitor has hidden them from every server, so that a live model can run without them. */
  aside: boolean
  problem?: string
}

export const useTables = create<Tables>(() => ({ tables: [], unsaved: {}, aside: false }))
const { getState, setState } = useTables

/** These teach on the bestiary alone, and their words and checks count on that. */
const VIEWS_WITHOUT = ['start', 'learn', 'present']
const NONE: SavedTable[] = []

const shown = () => (getState().aside || VIEWS_WITHOUT.includes(useRoute.getState().view) ? NONE : getState().tables)

const show = () =>
  playground.db
    .setUserTables(shown())
    .then(nextDataVersion, (error: unknown) => setState({ problem: messageOf(error) }))

export function setAside(aside: boolean) {
  setState({ aside })
  return show()
}

let following = false

function follow() {
  if (following) return
  following = true
  keepTablesPrivate(useTables, () => setAside(true))
  useRoute.subscribe(({ view }, before) => {
    const differs = VIEWS_WITHOUT.includes(view) !== VIEWS_WITHOUT.includes(before.view)
    if (differs && getState().tables.length > 0) void show()
  })
}

/** Reads what this tab and others have saved. Gives the tables that the servers should now have. */
export async function restoreTables() {
  follow()
  const saved = await readSaved().catch(() => undefined)
  const { tables: known, unsaved } = getState()
  if (!saved) return shown()
  // A table that is known keeps its identity, so that Postgres need not load it again.
  const all = [
    ...saved.tables.map((table) => known.find(({ id }) => id === table.id) ?? table),
    ...known.filter(({ id }) => unsaved[id]),
  ]
  setState({
    tables: all.filter((table) => all.findLast(({ name }) => name === table.name) === table),
    problem:
      saved.unreadable > 0
        ? 'Some saved tables can’t be read, and are left as they are. A newer version of the playground may have saved them: reload the page.'
        : undefined,
  })
  return shown()
}

/** For the dialog, which must know the saved tables even if the page did not restore them. */
export async function ensureRestored() {
  if (!following && (await restoreTables()).length > 0) await show()
}

/** Each replaces any table of its name. Throws, and changes nothing, if Postgres refuses one. */
export async function addTables(fresh: UserTable[]) {
  // The ids sort in the order of adding.
  const added = fresh.map((table, at) => ({ ...table, id: `${Date.now()}-${String(at).padStart(5, '0')}` }))
  const replaced = getState().tables.filter((old) => added.some(({ name }) => name === old.name))
  const tables = [...getState().tables.filter((old) => !replaced.includes(old)), ...added]
  await playground.db.setUserTables(tables)
  const why = await save(added, replaced).then(() => undefined, whyNotSaved)
  const unsaved = { ...getState().unsaved, ...Object.fromEntries(added.map(({ id }) => [id, why])) }
  setState({ tables, unsaved, aside: false, problem: undefined })
  await show()
}

export async function removeTable(table: SavedTable) {
  try {
    await save([], [table])
  } catch {
    if (!getState().unsaved[table.id])
      return setState({ problem: `This browser refused to delete ${table.name}. Clearing the site’s data will.` })
  }
  setState(({ tables }) => ({ tables: tables.filter(({ id }) => id !== table.id) }))
  await show()
}
