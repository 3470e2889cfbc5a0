import { privateParams } from '../router/router.ts'
import { messageOf } from '../../host/failure.ts'
import { isBuiltIn, serverInfo } from '../../servers/registry.ts'
import { requireTask } from '../compare/question.ts'
import { allServers, laneLists } from '../compare/store.ts'
import { callAsBeat } from '../explore/beat.ts'
import { writeDestination } from '../explore/link.ts'
import type { Link } from '../router/link.ts'
import { hashToShare } from './link.ts'
import { holdsSecret } from '../router/holds-secret.ts'

export const EMBEDS = { explore: 'This call', compare: 'This comparison', start: 'The start page’s drawing' }
export type EmbedView = keyof typeof EMBEDS

function comparisonParams(): Link['params'] {
  if (allServers().some((id) => !isBuiltIn(id) || serverInfo(id).unsafe))
    throw new Error('Its lanes may hold only built-in servers, and not Naive SQL.')
  const [first, second] = laneLists()
  return { q: requireTask().question, ...(first && second && { first, second }) }
}

function paramsOf(view: EmbedView): Link['params'] {
  if (view === 'start') return {}
  if (view === 'compare') return comparisonParams()
  const { server, caller, revision, transport, kind, name, args } = callAsBeat()
  return {
    ...writeDestination({ server, revision, transport, [kind]: name, args: JSON.stringify(args) }),
    ...(caller && { caller }),
  }
}

/** The address and the iframe that show a view as it stands, or the reason why there are none. */
export function embedOf(view: EmbedView): { url: string; html: string } | { refusal: string } {
  try {
    const params = paramsOf(view)
    if (Object.values(params).some(holdsSecret)) return { refusal: 'It seems to hold an API key or a token.' }
    if (privateParams(params).length > 0) return { refusal: 'It is about your own tables, which never enter a link.' }
    const hash = hashToShare({ view, params })
    if (!hash) return { refusal: 'Its arguments are too long for a link.' }
    const url = `${location.origin}${location.pathname}?embed${hash}`
    const size = 'width="720" height="450" style="border: 0; max-width: 100%"'
    const src = url.replaceAll('&', '&amp;')
    return { url, html: `<iframe src="${src}" title="MCP Playground" ${size} loading="lazy"></iframe>` }
  } catch (error) {
    return { refusal: messageOf(error) }
  }
}
