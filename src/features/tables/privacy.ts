// The two ways in which the visitor's tables could leave the browser unnoticed: a link, and a live model.
import type { StoreApi } from 'zustand'
import type { UserTable } from '../../db/user-tables.ts'
import { MY_SERVER } from '../../servers/registry.ts'
import { DRAFT_MARK } from '../../tables/draft-mark.ts'
import { useBuild } from '../build/store.ts'
import { myServerIsUp } from '../connections/store.ts'
import { playground } from '../engines.ts'
import { guardLiveModel } from '../models/store.ts'
import { keepOutOfLinks, useRoute } from '../router/router.ts'
import { useConsent, type Answer } from './start.ts'
import { holdsOwnValue } from './typed-values.ts'

/** The parameters of a link that hold typed text, or a table's name. */
const FREE_TEXT = ['args', 'code', 'q', 'resource', 'demo']

const REFUSED =
  'Nothing more was sent, since this model may not see your tables. The model in this tab sends nothing out.'

export function keepTablesPrivate(
  store: Pick<StoreApi<{ tables: UserTable[] }>, 'getState' | 'subscribe'>,
  setAside: () => Promise<void>,
) {
  const tables = () => store.getState().tables

  function isAboutTables(text: string) {
    // In JSON, a line break before a name is written \n.
    const words = new Set(`${text} ${text.replace(/\\+[nrt]/g, ' ')}`.toLowerCase().split(/[^\p{L}\p{M}\d_]+/u))
    return text.includes(DRAFT_MARK) || tables().some(({ name }) => words.has(name))
  }
  const myServerIsAboutTables = () => isAboutTables(useBuild.getState().ran?.code ?? '')

  function mayBePrivate(name: string, text = '') {
    // A slide's call is on show to the room already, and its QR code should open it.
    const onStage = useRoute.getState().view === 'present' && name !== 'demo'
    if (text && tables().length > 0 && !onStage && holdsOwnValue(name, text)) return true
    return isAboutTables(name === 'resource' ? decoded(text) : text)
  }

  keepOutOfLinks(
    (params) =>
      params.server === MY_SERVER.id && myServerIsAboutTables()
        ? Object.keys(params).filter((name) => !['server', 'revision'].includes(name))
        : FREE_TEXT.filter((name) => mayBePrivate(name, params[name])),
    store,
  )

  /** An answer holds for one address, until a table is added or the page is reloaded. */
  let allowed: { baseUrl: string; tables: UserTable[] } | undefined
  let asking: Promise<void> | undefined

  async function ask(baseUrl: string, begun: boolean) {
    const answer = await new Promise<Answer>((answer) => {
      // A server's code may hold values from the tables, and setting them aside would not hide those.
      const maySetAside = !begun && !myServerIsAboutTables()
      useConsent.setState({ asking: { host: new URL(baseUrl).host, maySetAside, answer } })
    })
    useConsent.setState({}, true)
    if (answer === 'refuse') throw new Error(REFUSED)
    if (answer === 'aside') await setAside()
    else allowed = { baseUrl, tables: tables() }
  }

  guardLiveModel(async (baseUrl, { begun, leased }) => {
    // A lease hides the tables, but not the values in My server's definitions.
    const exposed = leased
      ? myServerIsUp() && myServerIsAboutTables()
      : playground.db.state.userTables || myServerIsAboutTables()
    if (!exposed) return
    if (allowed?.baseUrl === baseUrl && tables().every((table) => allowed?.tables.includes(table))) return
    // Compare's lanes share one question.
    await (asking ??= ask(baseUrl, begun).finally(() => (asking = undefined)))
  })
}

const decoded = (uri: string) => new URLSearchParams(`uri=${uri}`).get('uri')!
