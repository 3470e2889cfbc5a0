// The build edits and reads text that libraries ship. An upgrade can change that text, and a pattern that then
// matched nothing would go unnoticed. These functions fail the build instead.

/** Every match of a global pattern. Throws if there is none. `source` names the text in the error. */
export function mustMatch(text: string, pattern: RegExp | string, source: string): RegExpExecArray[] {
  const search = typeof pattern === 'string' ? new RegExp(pattern.replace(/\W/g, '\\$&'), 'g') : pattern
  const matches = [...text.matchAll(search)]
  if (matches.length > 0) return matches
  throw new Error(`Nothing in ${source} matches ${pattern}. If an upgrade changed that text, update the pattern.`)
}

/** `text.replaceAll`, but it throws if there is nothing to replace. */
export function mustReplace(text: string, pattern: RegExp | string, replacement: string, source: string): string {
  mustMatch(text, pattern, source)
  return text.replaceAll(pattern, replacement)
}
