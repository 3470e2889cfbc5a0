import { RESERVED } from '../db/reserved-words.ts'

/** A column with such a name identifies something, and counts nothing. */
export const ID_NAME = /(^|_)(id|key|code|sku|number|no|ref|email|slug|phone|telephone|tel|mobile|fax|zip|postcode|ip)$/

const SYSTEM_COLUMNS = ['tableoid', 'xmin', 'xmax', 'cmin', 'cmax', 'ctid']
/** Postgres keeps 63 bytes of a name. The rest is room for a prefix and a number. */
const NAME_BYTES = 54
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' }

/** "Unit Price (€)" gives `unit_price`, "Größe" `grosse`, "order" `order_` and "2024" `_2024`. None needs quotes. */
export function sqlName(text: string, ifEmpty: string) {
  const words = text
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})/gu, ' ')
    .toLowerCase()
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter]!)
    .match(/[\p{L}\p{M}\d]+/gu)
  const whole = words?.join('_') ?? ifEmpty
  const name = whole.slice(0, new TextEncoder().encodeInto(whole, new Uint8Array(NAME_BYTES)).read)
  if (/^\d/.test(name)) return `_${name}`
  return RESERVED.has(name) || SYSTEM_COLUMNS.includes(name) ? `${name}_` : name
}

/** Numbers each repeat, without taking a name that another already has. */
export function distinctNames(names: string[], taken: string[] = []) {
  const used = new Set(taken)
  const wanted = new Set(names)
  return names.map((name) => {
    let free = name
    for (let number = 2; used.has(free) || (free !== name && wanted.has(free)); number++)
      free = `${name.replace(/_$/, '')}_${number}`
    used.add(free)
    return free
  })
}

/** A name that the search path would find elsewhere first gets a prefix. */
export const unshadowed = (name: string, builtIn: string[]) =>
  builtIn.includes(name) || name.startsWith('pg_') ? `my_${name}` : name
