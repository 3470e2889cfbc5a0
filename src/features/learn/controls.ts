import { CLAIMS } from '../../evals/experiments/claims.ts'
import { HOST_ATTACKS } from '../../evals/safety/host/attacks.ts'
import { UNKNOWN_TOOL } from '../../host/primitives.ts'
import { CALLERS } from '../../playground/callers.ts'
import { SERVERS } from '../../servers/registry.ts'
import { LABELS } from '../../ui/labels.ts'
import { OAUTH_LABELS } from '../oauth/labels.ts'
import { VIEW_LABELS } from '../router/views.ts'

/** What `[[id]]` shows in a lesson. Views, servers, callers and experiments have their labels in their own lists. */
export const CONTROL_LABELS: Record<string, string> = Object.fromEntries([
  ...Object.entries(LABELS),
  ...Object.entries(VIEW_LABELS).map(([id, label]) => [`view.${id}`, label]),
  ...SERVERS.map(({ id, label }) => [`server.${id}`, label]),
  ...CALLERS.map(({ token = 'guest', label }) => [`caller.${token}`, label]),
  ...Object.entries(CLAIMS).map(([id, { title }]) => [`experiment.${id}`, title]),
  ...Object.entries(HOST_ATTACKS).map(([id, { label }]) => [`attack.${id}`, label]),
  ...Object.entries(OAUTH_LABELS).map(([id, label]) => [`oauth.${id}`, label]),
  ['unknownTool', UNKNOWN_TOOL.label],
])
