import './hunks.css'

/** Runs of lines, each line led by "+", "-" or a space. They take their colours inside a `.diff`. */
export const Hunks = ({ hunks }: { hunks: string[][] }) =>
  hunks.map((lines, hunk) => (
    <pre key={hunk}>
      {lines.map((line, index) => {
        const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span'
        return <Line key={index}>{line}</Line>
      })}
    </pre>
  ))
