import { currentCode } from '../build/store.ts'
import { TEMPLATES } from '../../sandbox/templates.ts'
import { formatLink, LINK_LIMIT, type Link } from '../router/link.ts'
import { paramsOf, privateParams, useRoute, withoutSecrets } from '../router/router.ts'
import { holdsSecret } from '../router/holds-secret.ts'
import { hashToShare } from './link.ts'
import { UNPACKED_LIMIT } from '../router/pack.ts'

interface Share extends Link {
  url: string
  /** Why the link carries less than the view shows. */
  leftOut?: string
}

function paramsToShare(view: string): Link['params'] {
  if (view === 'build') return currentCode() === TEMPLATES.monster.code ? {} : { code: currentCode() }
  if (view !== 'learn') return paramsOf(view)
  const { lesson, plan } = useRoute.getState().params
  return { ...(lesson && { lesson }), ...(plan && { plan }) }
}

/** The rest of this page's URL, such as a query string, is left out. */
const urlOf = (hash: string) => location.origin + location.pathname + hash

/** A whole URL that opens a view as it stands now, and runs nothing. */
export function shareOf(view: string, params = paramsToShare(view)): Share {
  if (privateParams(params).length > 0) {
    const leftOut = 'What may be about your own tables is left out, since they never enter a link.'
    return { view, params: {}, url: urlOf(formatLink({ view, params: {} })), leftOut }
  }
  const hasKey = Object.values(params).some(holdsSecret)
  const hash = !hasKey && hashToShare({ view, params })
  if (hash) return { view, params, url: urlOf(hash) }

  const { args: _args, code: _code, q: _q, ...untyped } = withoutSecrets(params)
  const leftOut = hasKey
    ? 'What you typed is left out, since it seems to hold an API key or a token.'
    : `What you typed is left out, since a link holds at most ${UNPACKED_LIMIT / 1000} kB, ` +
      `packed into ${LINK_LIMIT.toLocaleString('en')} characters.`
  const url = urlOf(hashToShare({ view, params: untyped }) ?? formatLink({ view, params: {} }))
  return { view, params: untyped, url, leftOut }
}

/** Undefined if the link would be too long to open. */
export function shareUrl(link: Link) {
  const hash = hashToShare(link)
  return hash && urlOf(hash)
}

/** Whether the page is served from this computer, so that nobody else can open its links. */
export const isLocal = () => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname)
