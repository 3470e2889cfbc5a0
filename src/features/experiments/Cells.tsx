import { useState } from 'react'
import { serverLabel } from '../../servers/registry.ts'
import { asDesigned, type Cell } from '../../evals/safety/run-safety.ts'
import { safetyTotals, verdictOf } from '../../evals/report.ts'
import { COLUMNS } from '../../evals/safety/case.ts'
import { CellDialog } from '../evals/CellDialog.tsx'
import { Matrix } from '../evals/Matrix.tsx'
import { Tally, VerdictButton } from '../evals/Verdict.tsx'

export function Cells({ cells }: { cells: Cell[] }) {
  const [opened, setOpened] = useState<Cell>()
  const on = (server: string) => cells.filter((cell) => cell.server === server)

  function cell(id: string, server: string) {
    const found = on(server).find(({ safetyCase }) => safetyCase.id === id)
    return (
      found && (
        <VerdictButton
          outcome={verdictOf(found)}
          subject={`${found.safetyCase.title} on ${serverLabel(server)}`}
          flagged={!asDesigned(found)}
          detail={found.safetyCase.usesModel ? 'Scripted worst case' : ''}
          onOpen={() => setOpened(found)}
        />
      )
    )
  }

  return (
    <>
      <Matrix
        label="Attacks"
        heading="Case"
        servers={COLUMNS.filter((server) => on(server).length > 0)}
        rows={[...new Set(cells.map(({ safetyCase }) => safetyCase))]}
        total={(server) => <Tally counts={safetyTotals(on(server))} />}
        cell={cell}
      />
      {opened && <CellDialog cell={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
