/** Splits prose, or a camelCase, snake_case, kebab-case or dotted name, into lower-case words. */
export const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Makes a test for the words in a list, with or without a final "s": "copy" matches "copies" too. */
export function anyOf(list: string) {
  const forms = new Set(wordsOf(list).flatMap((word) => [word, `${word}s`, `${word}es`, word.replace(/y$/, 'ies')]))
  return (word = '') => forms.has(word)
}

export const firstSentence = (text: string) => text.trim().split(/[.!?](?:\s|$)|\n\s*\n/, 1)[0] ?? ''
