/** Removes the spaces or the "Bearer" prefix that a pasted token often has. */
export function readToken(typed = '') {
  const token = typed.trim().replace(/^bearer\s+/i, '')
  if (!/^[!-~]*$/.test(token))
    throw new Error('A token holds only ASCII letters, digits and punctuation, with no spaces.')
  return token || undefined
}
