import { useMemo } from 'react'
import { encode } from 'uqr'

/** A denser code than this can't be read from a screen. */
const MAX_VERSION = 25

function draw(text: string) {
  try {
    const { size, data } = encode(text, { border: 4, maxVersion: MAX_VERSION, boostEcc: true })
    const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('')
    return { size, path }
  } catch {
    return undefined
  }
}

/** Always black on white, which every scanner reads. Size it through the class `qr-code`. */
export function QrCode({ text }: { text: string }) {
  const code = useMemo(() => draw(text), [text])
  if (!code) return <p className="notice">This link is too long for a QR code.</p>
  const { size, path } = code
  return (
    <svg
      className="qr-code"
      role="img"
      aria-label="QR code"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  )
}
