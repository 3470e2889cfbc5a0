/** Splits a stream of bytes into lines. Unlike `readline`, it keeps only the start of a line that is too long. */
export function splitLines(maxLength: number, onLine: (line: string) => void) {
  // The decoder drops a byte order mark, which some shells put before what they pipe.
  const decoder = new TextDecoder()
  let line = ''
  return (bytes: Uint8Array) => {
    for (const [index, part] of decoder.decode(bytes, { stream: true }).split('\n').entries()) {
      if (index > 0) {
        onLine(line)
        line = ''
      }
      if (line.length <= maxLength) line += part
    }
  }
}
