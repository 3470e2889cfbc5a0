import { printParseErrorCode, visit } from 'jsonc-parser'
import { JSON_LIMITS } from '../../json-limits.ts'
import { type Draft, type DraftObject, RawInput } from './draft.ts'
import { keepsItsDigits } from '../../host/exact-numbers.ts'

const MAX_LENGTH = 1_000_000

export interface ParseFailure {
  is: 'bad'
  /** Names the line and column too, so it can be shown alone. */
  message: string
  line: number
  column: number
}

class JsonSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message)
  }
}

export function failureAt(text: string, offset: number, cause: string): ParseFailure {
  const lines = text.slice(0, offset).split(/\r\n?|\n/)
  const [line, column] = [lines.length, (lines.at(-1)?.length ?? 0) + 1]
  return { is: 'bad', message: `Line ${line}, column ${column}: ${cause}`, line, column }
}

/** Reads one JSON value, and refuses what `JSON.parse` would quietly change. */
export function parseDraft(text: string): { is: 'ok'; draft: Draft } | ParseFailure {
  try {
    return { is: 'ok', draft: build(text) }
  } catch (error) {
    if (error instanceof JsonSyntaxError) return failureAt(text, error.offset, error.message)
    throw error
  }
}

function build(text: string): Draft {
  if (text.length > MAX_LENGTH) {
    throw new JsonSyntaxError(
      `the text goes past the limit of ${MAX_LENGTH.toLocaleString('en')} characters.`,
      MAX_LENGTH,
    )
  }
  const open: (Draft[] | DraftObject)[] = []
  let root: Draft = null
  let key = ''

  function add(value: Draft) {
    const parent = open.at(-1)
    if (!parent) root = value
    else if (parent instanceof Map) parent.set(key, value)
    else parent.push(value)
  }
  function enter(container: Draft[] | DraftObject, offset: number) {
    add(container)
    if (open.push(container) > JSON_LIMITS.depth)
      throw new JsonSyntaxError(`nesting goes past the limit of ${JSON_LIMITS.depth} levels.`, offset)
  }

  visit(
    text,
    {
      onObjectBegin: (offset) => enter(new Map(), offset),
      onArrayBegin: (offset) => enter([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(name, offset) {
        const parent = open.at(-1)
        if (parent instanceof Map && parent.has(name)) {
          throw new JsonSyntaxError(`the key ${JSON.stringify(name.slice(0, 60))} appears twice. Keep one.`, offset)
        }
        key = name
      },
      onLiteralValue(value: string | number | boolean | null, offset, length) {
        add(typeof value === 'number' ? exactNumber(text.slice(offset, offset + length), offset) : value)
      },
      onError(code, offset, length) {
        throw explain(printParseErrorCode(code), text, offset, length)
      },
    },
    { disallowComments: true },
  )
  return root
}

function exactNumber(literal: string, offset: number): RawInput {
  const sent = JSON.stringify(Number(literal))
  if (keepsItsDigits(literal)) return new RawInput('number', literal)
  const shown = literal.length > 40 ? `${literal.slice(0, 40)}…` : literal
  throw new JsonSyntaxError(
    `JavaScript can't hold ${shown} exactly, and would send ${sent}. Put it in quotes to send it as text.`,
    offset,
  )
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes is missing here.',
  ValueExpected: 'a value is missing here.',
  ColonExpected: 'a colon is missing here.',
  CommaExpected: 'a comma is missing before this.',
  CloseBraceExpected: 'a closing } is missing.',
  CloseBracketExpected: 'a closing ] is missing.',
  EndOfFileExpected: 'there is more text after the end of the JSON.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfComment: 'JSON has no comments.',
  UnexpectedEndOfString: 'this text has no closing " on its line.',
  UnexpectedEndOfNumber: 'this number is unfinished.',
  InvalidUnicode: '\\u needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'this text has an unknown escape. Write a backslash as \\\\.',
  InvalidCharacter: 'this text holds a tab or a control character. Write it as an escape, such as \\t.',
}

function explain(code: keyof typeof CAUSES, text: string, offset: number, length: number): JsonSyntaxError {
  const token = text.slice(offset, offset + length)
  const before = text.slice(0, offset).trimEnd()
  const curly = token.search(/[“”„‘’]/)

  if (curly >= 0 && (code === 'InvalidSymbol' || code === 'UnexpectedEndOfString')) {
    return new JsonSyntaxError(`${token[curly]} is a curly quote. JSON needs a straight one: ".`, offset + curly)
  }
  if (/^[}\]]$/.test(token) && before.endsWith(',')) {
    return new JsonSyntaxError('remove this trailing comma.', before.length - 1)
  }
  if (code === 'InvalidSymbol') {
    if (/^[-+.]+$/.test(token)) return new JsonSyntaxError('this number is unfinished.', offset)
    if (/^\s/.test(token))
      return new JsonSyntaxError('this is an unusual kind of space. Replace it with a plain one.', offset)
  }
  return new JsonSyntaxError(
    CAUSES[code] ?? `${token.slice(0, 40)} is not JSON. Keys and text need double quotes.`,
    offset,
  )
}
