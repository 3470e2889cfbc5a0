import {
  Ban,
  Check,
  CircleHelp,
  Hourglass,
  type LucideIcon,
  MoveLeft,
  MoveRight,
  OctagonX,
  Radio,
  TriangleAlert,
  Unplug,
} from 'lucide-react'
import { hasSessions, type Exchange, type Status } from '../../host/exchange.ts'
import { isClosedStream } from './rows.ts'

interface Appearance {
  label: string
  icon: LucideIcon
  tone?: string
  meaning?: string
}

export const STATUSES: Record<Status, Appearance> = {
  ok: { label: 'OK', icon: Check, tone: 'ok' },
  waiting: { label: 'Waiting', icon: Hourglass, meaning: 'No reply yet.' },
  listening: { label: 'Listening', icon: Radio, meaning: 'This stream is meant to stay open.' },
  sent: { label: 'Sent', icon: MoveRight, meaning: 'A notification has no id, so no reply is due.' },
  'input-required': {
    label: 'Input required',
    icon: CircleHelp,
    tone: 'warn',
    meaning: 'The server needs an answer first. The client then repeats the request with it.',
  },
  'tool-error': {
    label: 'Tool error',
    icon: TriangleAlert,
    tone: 'warn',
    meaning: 'The tool failed, and says why in a result that the model can read.',
  },
  'protocol-error': {
    label: 'Protocol error',
    icon: OctagonX,
    tone: 'danger',
    meaning: 'The request itself failed, so the reply has an error and no result.',
  },
  'http-error': {
    label: 'HTTP error',
    icon: OctagonX,
    tone: 'danger',
    meaning: 'HTTP answered with an error status.',
  },
  cancelled: { label: 'Cancelled', icon: Ban, meaning: 'The sender gave up on this request.' },
  unanswered: {
    label: 'Unanswered',
    icon: Unplug,
    tone: 'warn',
    meaning: 'Nothing came back: the frame was not understood, or the connection closed.',
  },
}

export function appearanceOf(exchange: Exchange): Appearance {
  const { status, transport, revision, request, problem } = exchange
  const appearance = STATUSES[status]
  if (problem && status === 'ok') return { label: 'Faulty result', icon: TriangleAlert, tone: 'warn', meaning: problem }
  if (problem) return { ...appearance, meaning: problem }
  if (exchange.oauth) return { ...appearance, meaning: undefined }
  if (isClosedStream(exchange)) return { label: 'Closed', icon: Unplug, meaning: 'This stream has ended.' }
  if (status === 'cancelled' && transport === 'http' && !hasSessions(revision))
    return { ...appearance, meaning: 'The client hung up, which is how this revision cancels over HTTP.' }
  if (status === 'sent' && request.from === 'server') return { ...appearance, icon: MoveLeft }
  return appearance
}

export function StatusIcon({ appearance: { icon: Icon, label, tone } }: { appearance: Appearance }) {
  return (
    <span className="traffic-status" data-tone={tone} title={label}>
      <Icon aria-hidden />
      <span className="visually-hidden">{label}</span>
    </span>
  )
}
