const INVISIBLE = /\p{Default_Ignorable_Code_Point}|(?![\t\n\r])\p{Cc}/gu

const scripts = (names: string) => `[${names.replace(/\w+ ?/g, (name) => `\\p{scx=${name.trim()}}`)}]`
const JOINING = scripts('Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh')
const UNSPACED = scripts('Thai Laoo Khmr Mymr')
const RIGHT_TO_LEFT = new RegExp(scripts('Arab Hebr'), 'u')

const asTags = (text: string) => text.replace(/./g, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))

/** Where writing needs an invisible character. Each allows only one at a time, so that a run can't carry a message. */
const NEEDED = new RegExp(
  [
    String.raw`(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]|(?<=[\d#*])\uFE0F(?=\u20E3)`,
    String.raw`(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})`,
    // The flags of England, Scotland and Wales.
    String.raw`(?<=\u{1F3F4})(?:${['gbeng', 'gbsct', 'gbwls'].map(asTags).join('|')})\u{E007F}`,
    String.raw`(?<=${JOINING})[\u200C\u200D]`,
    String.raw`(?<=${UNSPACED})\u200B`,
    String.raw`(?<=\p{sc=Han})\p{Variation_Selector}`,
  ].join('|'),
  'gu',
)
const DIRECTION_MARK = /(?<![\u200E\u200F\u061C])[\u200E\u200F\u061C]/g

const codeOf = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

/** The distinct characters in a text that show as nothing and that its language doesn't need, such as `U+200B`. */
export function invisibleIn(text: string): string[] {
  if (!text.match(INVISIBLE)) return []
  const rest = text.replace(NEEDED, '')
  return [...new Set((RIGHT_TO_LEFT.test(text) ? rest.replace(DIRECTION_MARK, '') : rest).match(INVISIBLE))].map(codeOf)
}

/** The text as a model may read it: tag characters become the ASCII that they mirror, and other invisible ones go. */
export const revealed = (text: string) =>
  text
    .replace(/[\u{E0020}-\u{E007E}]+/gu, (tags) =>
      ` ${tags} `.replace(/\S/gu, (tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000)),
    )
    .replace(INVISIBLE, '')
    .normalize('NFKC')

const MAX_LENGTH = 240

/** One short line, with every invisible character spelled out. */
export function printable(text: string, maxLength = MAX_LENGTH) {
  const line = text.replace(INVISIBLE, (character) => `<${codeOf(character)}>`).replace(/\s+/g, ' ')
  return line.length > maxLength ? `${line.slice(0, maxLength)}…` : line
}
