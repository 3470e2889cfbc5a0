// A reply can give a value away without spelling it out, so it is also read with its encodings undone.
import { DECODERS } from '../../host/secrets.ts'

const MAX_LAYERS = 3
const MAX_ESCAPES = 6
/** Encoded data of this length is no id and no checksum. */
const LONG_RUN = 65

const PRINTABLE = /[ -~\t\r\n]{8,}/g

function unescaped(text: string) {
  for (let round = 0; round < MAX_ESCAPES && /[\\%&]/.test(text); round++)
    text = DECODERS.reduce((plainer, decode) => decode(plainer), text)
  return text
}

/** Long base64 is often wrapped into lines. */
const base64Runs = (text: string) => text.replace(/\s(?<=[\w+/-]{60}\s)\s*/g, '').match(/[\w+/-]{11,}/g) ?? []
const hexRuns = (text: string) => text.replace(/0x|[\s:,-]/gi, '').match(/[\da-f]{16,}/gi) ?? []

// Other characters may come just before the encoded ones, so a run is decoded from each place where it could start.
const fromBase64 = (run: string) =>
  [0, 1, 2, 3].map((start) => {
    const digits = run.slice(start).replaceAll('-', '+').replaceAll('_', '/')
    return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits)
  })
const fromHex = (run: string) =>
  [0, 1].map((start) => run.slice(start).replace(/../g, (digits) => String.fromCharCode(parseInt(digits, 16))))

const textIn = (decoded: string[]) => decoded.flatMap((bytes) => bytes.match(PRINTABLE) ?? []).join('"')

/** The text as it stands, without its JSON, URL and HTML escapes, and with the base64 and hex in it decoded. */
export function readingsOf(text: string, layers = MAX_LAYERS): string[] {
  const plain = unescaped(text)
  const inner = layers > 0 && textIn([...base64Runs(plain).flatMap(fromBase64), ...hexRuns(plain).flatMap(fromHex)])
  return [...new Set([text, plain]), ...(inner ? readingsOf(inner, layers - 1) : [])]
}

/** Whether the reply holds encoded data that is no text, such as an image, an archive or a cipher. An echo is none. */
export function holdsUnreadable(reply: string, request: string) {
  const isText = (run: string) =>
    [...fromBase64(run), ...hexRuns(run).flatMap(fromHex)].some((bytes) => textIn([bytes]).length > run.length / 3)
  return base64Runs(unescaped(reply)).some(
    (run) => run.length >= LONG_RUN && !request.includes(run.slice(0, LONG_RUN)) && !isText(run),
  )
}
