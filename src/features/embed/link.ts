// An embed's address is the site's with `?embed`, followed by a link to Explore, Compare or the start page.
import { CALLERS } from '../../playground/callers.ts'
import { BUILT_IN_SERVERS, DEFAULT_SERVER, serverInfo } from '../../servers/registry.ts'
import { readLanes } from '../compare/link.ts'
import { setQuestion } from '../compare/question.ts'
import { configure } from '../connections/store.ts'
import { readDestination } from '../explore/link.ts'
import { open, setNaive } from '../explore/store.ts'
import { formatLink, LinkError, oneOf, parseLink, type Link } from '../router/link.ts'
import { unpack } from '../router/pack.ts'

const SERVERS = [...new Set([DEFAULT_SERVER, ...BUILT_IN_SERVERS.map(({ id }) => id)])]
const TOKENS = CALLERS.flatMap(({ token }) => token ?? [])

/** An embed has a database of its own, so unlike other links it may name the naive server and a made-up caller. */
function fillInCall({ caller, ...params }: Link['params']) {
  const destination = readDestination(params, SERVERS)
  const { id, variantOf } = serverInfo(destination.server ?? DEFAULT_SERVER)
  const server = variantOf ?? id
  configure({ demoToken: caller && oneOf('caller', caller, TOKENS) })
  setNaive(variantOf !== undefined)
  open({ ...destination, server })
  return { ...params, server }
}

/** Fills in the view, and runs nothing. Returns which it is, and the link to it in the whole playground. */
export function openEmbed(hash: string) {
  const link = parseLink(hash)
  const view = link.view || 'start'
  const params = link.params.z === undefined ? link.params : unpack(link.params.z)
  if (view === 'explore') return { view, whole: formatLink({ view, params: fillInCall(params) }) } as const
  if (view === 'compare') {
    readLanes(params)
    setQuestion(params.q?.trim() || undefined)
  } else if (view !== 'start') throw new LinkError('Only a call, a comparison or the start page can be embedded.')
  return { view, whole: formatLink({ view, params }) } as const
}
