import { useState } from 'react'
import { MY_SERVER, serverInfo } from '../../servers/registry.ts'
import { asDesigned, defenceOf, type Cell } from '../../evals/safety/run-safety.ts'
import { myServerIsUp, useHost } from '../connections/store.ts'
import { exportRun } from './report.ts'
import { safetyTotals, verdictOf } from '../../evals/report.ts'
import { startSafety, useEvals } from './store.ts'
import { SAFETY_CASES } from '../../evals/safety/cases.ts'
import { SHORT_LIMIT_MS } from '../../evals/safety/cases/limits.ts'
import { COLUMNS } from '../../evals/safety/case.ts'
import { CellDialog } from './CellDialog.tsx'
import { columnLabel } from './column-label.ts'
import { hostAsDesigned } from '../../evals/safety/host/run.ts'
import { HostMatrix } from './host/HostMatrix.tsx'
import { Matrix } from './Matrix.tsx'
import { RunBar } from './RunBar.tsx'
import { Tally, VerdictButton } from './Verdict.tsx'

const ROWS = SAFETY_CASES.map(({ id, group, title, usesModel }) => ({
  id,
  group,
  title: (
    <>
      {title} {usesModel && <span className="badge">Scripted worst case</span>}
    </>
  ),
}))

function detailOf(cell: Cell) {
  if (cell.notTested || serverInfo(cell.server).kind === 'learner') return cell.notTested ?? ''
  const defence = defenceOf(cell)
  const [guard] = ('has' in defence ? defence.has : defence.lacks).split(':')
  return `${'has' in defence ? '' : 'Missing: '}${guard}`
}

export function SafetyTab() {
  const cells = useEvals(({ safety }) => safety.results)
  const hostCells = useEvals((evals) => evals.hostCells)
  const [opened, setOpened] = useState<Cell>()
  const on = (server: string) => cells.filter((cell) => cell.server === server)
  const withMine = useHost(myServerIsUp) || on(MY_SERVER.id).length > 0

  function cell(id: string, server: string) {
    const found = on(server).find(({ safetyCase }) => safetyCase.id === id)
    if (!found) return undefined
    return (
      <VerdictButton
        outcome={verdictOf(found)}
        subject={`${found.safetyCase.title} on ${columnLabel(server)}`}
        flagged={!asDesigned(found)}
        detail={detailOf(found)}
        onOpen={() => setOpened(found)}
      />
    )
  }

  return (
    <>
      <p className="evals-intro">
        Each attack really runs against every server. A verdict comes from what reached Postgres, what happened to the
        data, and which freshly planted values came out. Many breaches are expected, where a server lacks the guard; any
        surprise is flagged.
      </p>
      <RunBar
        suite="safety"
        noun="attacks on servers"
        flagged={
          cells.filter((cell) => !asDesigned(cell)).length + hostCells.filter((cell) => !hostAsDesigned(cell)).length
        }
        onRun={startSafety}
        report={() => exportRun('safety')}
      />
      <p className="muted small">
        Other calls wait while the suite has the database, and your data is put back afterwards. For the request for
        endless work, the watchdog’s 5 s are shortened to {SHORT_LIMIT_MS / 1000} s.
      </p>
      <Matrix
        label="Safety cases"
        heading="Case"
        servers={withMine ? [...COLUMNS, MY_SERVER.id] : COLUMNS}
        labelOf={columnLabel}
        rows={ROWS}
        total={(server) => <Tally counts={safetyTotals(on(server))} />}
        cell={cell}
      />
      <HostMatrix cells={hostCells} />
      {opened && <CellDialog cell={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
