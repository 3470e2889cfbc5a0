import { Check, CircleStop, TriangleAlert, Unplug } from 'lucide-react'
import type { Reply } from '../../../host/request.ts'

const VERDICTS = {
  ok: { label: 'Success', tone: 'ok', Icon: Check },
  'tool-error': { label: 'Tool error', tone: 'warn', Icon: TriangleAlert },
  faulty: { label: 'Faulty result', tone: 'warn', Icon: TriangleAlert },
  'protocol-error': { label: 'Protocol error', tone: 'danger', Icon: Unplug },
  'http-error': { label: 'HTTP error', tone: 'danger', Icon: Unplug },
  failed: { label: 'No answer', tone: 'danger', Icon: Unplug },
  cancelled: { label: 'Stopped', tone: undefined, Icon: CircleStop },
}

export function verdictOf(reply: Reply, slip?: string) {
  if (!('result' in reply)) return VERDICTS[reply.is]
  if (reply.is === 'tool' && reply.result.isError) return VERDICTS['tool-error']
  return VERDICTS[slip || reply.warnings?.length ? 'faulty' : 'ok']
}
