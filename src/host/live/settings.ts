import { PROVIDERS, type LiveSettings, type Provider } from './providers.ts'

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

function cleanAddress(typed: string) {
  const url = URL.canParse(typed) ? new URL(typed) : undefined
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('The address must be a URL that starts with https:// or http://.')
  if (url.username || url.password || url.search)
    throw new Error('The address cannot hold a user name, a password or a "?" part. A key has its own setting.')
  const path = url.pathname.replace(/\/+$/, '') || '/v1'
  return url.origin + path.replace(/\/(chat\/completions|messages|responses)$/i, '')
}

/**
 * Normalises pasted settings, or throws a user-facing error. No message quotes a setting, since any might contain the
 * key.
 */
export function checkEndpoint(typed: LiveSettings): LiveSettings {
  const provider = typed.provider.trim().toLowerCase() as Provider
  if (!Object.hasOwn(PROVIDERS, provider))
    throw new Error(`The provider must be one of: ${Object.keys(PROVIDERS).join(', ')}.`)
  const { label, needsKey } = PROVIDERS[provider]
  const baseUrl = cleanAddress(typed.baseUrl.trim())
  const model = typed.model.trim()
  const apiKey = typed.apiKey
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^bearer(\s+|$)/i, '')

  if (needsKey && !apiKey) throw new Error(`${label} needs an API key.`)
  if (/[^!-~]/.test(apiKey))
    throw new Error('The key holds a space or a character that keys never have. Copy it again.')
  const { protocol, hostname } = new URL(baseUrl)
  if (apiKey && protocol === 'http:' && !LOOPBACK.test(hostname))
    throw new Error('Anyone on the network could read a key sent over plain http. Use an https:// address.')
  return { provider, baseUrl, model, apiKey }
}

/** Like `checkEndpoint`, and the model must be named too. */
export function checkSettings(typed: LiveSettings) {
  const settings = checkEndpoint(typed)
  if (!settings.model) throw new Error('Name the model to use, or choose it from the list.')
  return settings
}
