import { Eraser } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { clearConsole, useBuild } from './store.ts'
import { formatCount } from '../../ui/format.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import './output.css'

interface Props {
  onJump: (line: number) => void
  /** Shown at the end of the console's heading. */
  children?: ReactNode
}

/** The problems and console output of the last Run. */
export function Output({ onJump, children }: Props) {
  const { problems, lines, printed, ran, key } = useBuild()
  const body = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (printed > 0) body.current?.scrollTo(0, body.current.scrollHeight)
  }, [printed])

  // Line numbers refer to the draft that was run, so jumping is disabled in any other.
  const jump = (line?: number) =>
    line !== undefined && (
      <button className="button chip" disabled={ran?.key !== key} onClick={() => onJump(line)}>
        Line {line}
      </button>
    )

  return (
    <>
      <div className="build-problems" role="alert" aria-label="Problems" tabIndex={problems.length ? 0 : undefined}>
        {problems.map(({ message, line, fatal }) => (
          <p key={`${line} ${message}`} className="notice" data-tone={fatal ? 'danger' : 'warn'}>
            {jump(line)} {message}
          </p>
        ))}
      </div>
      <section className="panel build-console" aria-label="Console">
        <div className="panel-head">
          <h2>Console</h2>
          <span className="muted small">
            {printed === 0 && 'Nothing printed yet.'}
            {printed > lines.length && `The last ${lines.length} of ${formatCount(printed, 'line')}.`}
          </span>
          {printed > 0 && <IconButton icon={Eraser} label="Clear the console" onClick={clearConsole} />}
          <span className="row push small">{children}</span>
        </div>
        {printed > 0 && (
          <div className="panel-body" ref={body} tabIndex={0}>
            {lines.map(({ id, level, text, line }) => (
              <div key={id} data-level={level}>
                <pre>
                  {level !== 'log' && <strong>{level}: </strong>}
                  {text}
                </pre>
                {line && <span className="muted small">line {line}</span>}
              </div>
            ))}
          </div>
        )}
      </section>
    </>
  )
}
