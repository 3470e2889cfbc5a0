import './hunks.css'

/** Draws diff hunks, whose lines start with "+", "-" or a space. They are coloured when inside a `.diff`. */
export const Hunks = ({ hunks }: { hunks: string[][] }) =>
  hunks.map((lines, hunk) => (
    <pre key={hunk}>
      {lines.map((line, index) => {
        const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span'
        return <Line key={index}>{line}</Line>
      })}
    </pre>
  ))
