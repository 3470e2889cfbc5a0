import type { LoggedCall } from '../../../playground/call-log.ts'
import { formatMs } from '../../../ui/format.ts'
import { statsByTool } from './log-lines.ts'

export function ToolStats({ calls }: { calls: LoggedCall[] }) {
  return (
    <div className="logs-stats" role="group" aria-label="Figures" tabIndex={0}>
      <table aria-label="By tool">
        <thead>
          <tr>
            <th>Tool</th>
            <th>Calls</th>
            <th>Errors</th>
            <th>Median</th>
            <th title="95 in 100 calls took no longer. With fewer than 20 calls, this is the slowest.">p95</th>
          </tr>
        </thead>
        <tbody>
          {statsByTool(calls).map(({ server, tool, calls, errors, median, p95 }) => (
            <tr key={`${server} ${tool}`} data-server={server}>
              <th scope="row">
                {tool} <span className="traffic-server">{server}</span>
              </th>
              <td>{calls.toLocaleString('en')}</td>
              <td>{errors.toLocaleString('en')}</td>
              <td>{formatMs(median)}</td>
              <td>{formatMs(p95)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
