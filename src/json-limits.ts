/**
 * The limits on all JSON from outside. Code that walks, validates or indents a value is recursive, so a few kilobytes
 * of brackets could otherwise crash it.
 */
export const JSON_LIMITS = { depth: 64, length: 10_000_000 }

/** Says which limit the text is past, as in "It is …", without parsing it. Returns undefined if it is within both. */
export function pastJsonLimits(text: string, maxLength = JSON_LIMITS.length): string | undefined {
  if (text.length > maxLength) return `longer than ${maxLength.toLocaleString('en')} characters`
  let [depth, inString] = [0, false]
  for (let at = 0; at < text.length; at++) {
    const sign = text[at]
    if (sign === '"') inString = !inString
    else if (inString) at += sign === '\\' ? 1 : 0
    else if (sign === ']' || sign === '}') depth--
    else if ((sign === '[' || sign === '{') && ++depth > JSON_LIMITS.depth)
      return `nested more than ${JSON_LIMITS.depth} levels deep`
  }
}
