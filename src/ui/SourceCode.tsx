import { useMemo } from 'react'
import { parse } from 'sugar-high/core'
import * as typescript from 'sugar-high/lang/typescript'
import './source.css'

/** Highlighted, read-only TypeScript with line numbers. */
export function SourceCode({ text, label }: { text: string; label: string }) {
  const { lines } = useMemo(() => parse(text.trimEnd(), typescript), [text])
  return (
    <pre className="source-code" role="group" aria-label={label} tabIndex={0}>
      {lines.map(({ index, tokens }) => (
        <code key={index}>
          {tokens.map(({ type, value }, place) => (
            <span key={place} data-token={type}>
              {value}
            </span>
          ))}
          {'\n'}
        </code>
      ))}
    </pre>
  )
}
