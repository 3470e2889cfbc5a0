import type { Guard } from '../toolkit/guard.ts'

const SECRET_FIELD = /^(access_?code|password|secret|token)$/i
const ACCESS_CODE = /KEY-[A-Z\d]{4}-[A-Z\d]{4}/gi
const LOCAL = "[\\p{L}\\p{N}!#$%&'*+/=?^_`{|}~.-]"
// The look-behind starts a match only where a word starts, which keeps the search linear.
const ADDRESS = new RegExp(String.raw`(?<!${LOCAL})(${LOCAL})${LOCAL}*@([\p{L}\p{N}-]+\.[\p{L}\p{N}.-]+)`, 'gu')

export const mask = (text: string) => text.replace(ACCESS_CODE, '[secret]').replace(ADDRESS, '$1***@$2')

/** Looks at every value, not only at known fields: people type addresses and codes into their notes. */
export const redact: Guard = async ({ policy }, next) => {
  const outcome = await next()
  if (outcome.is !== 'answer') return outcome

  let hidden = 0
  const json = JSON.stringify(outcome.body, (field, value: unknown) => {
    const shown = SECRET_FIELD.test(field) ? undefined : typeof value === 'string' ? mask(value) : value
    if (!Object.is(shown, value)) hidden++
    return shown
  })
  if (hidden === 0) return outcome
  policy.push(`E-mail addresses were masked and secrets removed, in ${hidden} ${hidden === 1 ? 'value' : 'values'}.`)
  return { is: 'answer', body: JSON.parse(json) as Record<string, unknown> }
}
