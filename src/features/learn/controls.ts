import { CLAIMS } from '../../evals/experiments/claims.ts'
import { UNKNOWN_TOOL } from '../../host/offers.ts'
import { CALLERS } from '../../playground/callers.ts'
import { SERVERS, serverLabel } from '../../servers/registry.ts'
import { LABELS } from '../../ui/labels.ts'
import { VIEW_LABELS } from '../router/views.ts'

/** What `[[id]]` shows in a lesson. Views, servers, callers and experiments have their labels in their own lists. */
export const CONTROL_LABELS: Record<string, string> = Object.fromEntries([
  ...Object.entries(LABELS),
  ...Object.entries(VIEW_LABELS).map(([id, label]) => [`view.${id}`, label]),
  ...[...Object.keys(SERVERS), 'mine'].map((id) => [`server.${id}`, serverLabel(id)]),
  ...CALLERS.map(({ token = 'guest', label }) => [`caller.${token}`, label]),
  ...Object.entries(CLAIMS).map(([id, { title }]) => [`experiment.${id}`, title]),
  ['unknownTool', UNKNOWN_TOOL.label],
])
