import { useState } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import { SIDES, type CountedFile, type ServerFiles, type Side } from '../../evals/experiments/result.ts'
import { Frames } from '../evals/Frames.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { SourceCode } from '../../ui/SourceCode.tsx'

export function Files({ servers }: { servers: Record<Side, ServerFiles> }) {
  return (
    <div className="experiment-files">
      {SIDES.map((side) => (
        <Server key={side} side={side} {...servers[side]} />
      ))}
    </div>
  )
}

function Server({ side, own, shared, exchanges }: { side: Side } & ServerFiles) {
  const [opened, setOpened] = useState<CountedFile | 'frames'>()
  const close = () => setOpened(undefined)
  return (
    <section aria-label={serverLabel(side)} data-server={side}>
      <div className="row">
        <h3>{serverLabel(side)}</h3>
        <button className="button chip" onClick={() => setOpened('frames')}>
          Frames of tools/list
        </button>
      </div>
      {Object.entries({ own, shared }).map(([kind, files]) => (
        <details key={kind} open={kind === 'own'}>
          <summary>{formatCount(files.length, `${kind} file`)}</summary>
          {files.map((file) => (
            <button key={file.path} className="button quiet" onClick={() => setOpened(file)}>
              <code>{file.path.replace('src/servers/', '')}</code> <span>{formatCount(file.lines, 'line')}</span>
            </button>
          ))}
        </details>
      ))}
      {opened === 'frames' ? (
        <Dialog title={`${serverLabel(side)}: tools/list`} onClose={close}>
          <Frames exchanges={exchanges} />
        </Dialog>
      ) : (
        opened && (
          <Dialog title={opened.path} onClose={close}>
            <SourceCode text={opened.text} label="Source code" />
          </Dialog>
        )
      )}
    </section>
  )
}
