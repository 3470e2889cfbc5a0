import { createScanner } from 'jsonc-parser'

const digitsOf = (number: string) => /[1-9](\d*[1-9])?/.exec(number.replace(/\.|e.*/gi, ''))?.[0]

/** Whether JavaScript can hold this JSON number without changing a digit. */
export const keepsItsDigits = (literal: string) => digitsOf(literal) === digitsOf(String(Number(literal)))

/** Puts quotes around each number that parsing would round. Returns undefined if there is none. */
export function quoteLongNumbers(json: string): string | undefined {
  if (!/\d[\d.]{15}|\de[+-]?\d{3}/i.test(json)) return undefined
  const scanner = createScanner(json, true)
  let quoted = ''
  let copied = 0
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()]
    const token = json.slice(start, end)
    if (!/^-?\d/.test(token) || keepsItsDigits(token)) continue
    quoted += `${json.slice(copied, start)}"${token}"`
    copied = end
  }
  return copied === 0 ? undefined : quoted + json.slice(copied)
}
