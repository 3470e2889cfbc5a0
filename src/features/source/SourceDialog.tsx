import { useState } from 'react'
import { serverInfo, serverLabel } from '../../servers/registry.ts'
import { sourceOfGuard, sourceOfTool, sourcesOf } from './sources.ts'
import { CopyButton } from '../../ui/CopyButton.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { formatCount } from '../../ui/format.ts'
import { SourceCode } from '../../ui/SourceCode.tsx'

export interface SourceTarget {
  server: string
  kind: 'tool' | 'guard'
  name: string
}

/** Load it with `lazy`: it brings the text of every server. */
export default function SourceDialog({ server, kind, name, onClose }: SourceTarget & { onClose: () => void }) {
  const [file, setFile] = useState(() => (kind === 'tool' ? sourceOfTool(server, name) : sourceOfGuard(name)))
  const [{ own, shared }] = useState(() => sourcesOf(server))
  const behind = (serverInfo(server).behind ?? []).flatMap((id) => sourcesOf(id).own)
  const groups = {
    [serverLabel(server)]: own,
    ...(behind.length > 0 && { 'Behind it': behind }),
    'Shared by the servers': shared.filter((each) => !behind.includes(each)),
  }

  return (
    <Dialog title={`Source of the ${kind} ${name}`} onClose={onClose}>
      {file ? (
        <>
          <div className="source-bar">
            <select
              aria-label="File"
              value={file.path}
              onChange={({ target }) =>
                setFile([...own, ...behind, ...shared].find(({ path }) => path === target.value))
              }
            >
              {Object.entries(groups).map(([label, files]) => (
                <optgroup key={label} label={label}>
                  {files.map(({ path }) => (
                    <option key={path}>{path}</option>
                  ))}
                </optgroup>
              ))}
            </select>
            <span className="muted">{formatCount(file.text.trimEnd().split('\n').length, 'line')}</span>
            <CopyButton text={file.text} label="Copy source" />
          </div>
          <SourceCode key={file.path} text={file.text} label="Source code" />
        </>
      ) : (
        <p className="empty">
          No file of this server defines a {kind} called {name}.
        </p>
      )}
    </Dialog>
  )
}
