import { currentCode } from '../build/store.ts'
import { TEMPLATES } from '../../sandbox/templates.ts'
import { formatLink, LINK_LIMIT, type Link } from '../router/link.ts'
import { paramsOf, useRoute } from '../router/router.ts'
import { hashToShare } from './link.ts'
import { UNPACKED_LIMIT } from '../router/pack.ts'

interface Share extends Link {
  url: string
  /** Why the link carries less than the view shows. */
  leftOut?: string
}

/** The app's own credentials never reach a view's parameters. This is for one that was pasted into code or a form. */
const KEY = /\b(sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|AIza[\w-]{35})/

function carried(view: string): Link['params'] {
  if (view === 'build') return currentCode() === TEMPLATES.monster.code ? {} : { code: currentCode() }
  const lesson = view === 'learn' && useRoute.getState().params.lesson
  return lesson ? { lesson } : paramsOf(view)
}

/** Anything else in this page's address, such as a query, stays behind. */
const urlOf = (hash: string) => location.origin + location.pathname + hash

export function shareOf(view: string): Share {
  const params = carried(view)
  const hasKey = Object.values(params).some((value) => KEY.test(value))
  const hash = !hasKey && hashToShare({ view, params })
  if (hash) return { view, params, url: urlOf(hash) }

  const { args: _args, code: _code, q: _q, ...place } = params
  const leftOut = hasKey
    ? 'What you typed is left out, since it seems to hold an API key.'
    : `What you typed is left out, since a link holds at most ${UNPACKED_LIMIT / 1000} kB, ` +
      `packed into ${LINK_LIMIT.toLocaleString('en')} characters.`
  const url = urlOf(hashToShare({ view, params: place }) ?? formatLink({ view, params: {} }))
  return { view, params: place, url, leftOut }
}

/** A whole URL that opens a view as it stands now, and runs nothing. */
export const currentLink = (view = useRoute.getState().view) => shareOf(view).url

/** Only this computer can open such an address. */
export const isLocal = () => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname)
