import { serverLabel } from '../../servers/registry.ts'
import type { Link } from '../router/link.ts'
import { formatCount } from '../../ui/format.ts'
import { VIEW_LABELS } from '../router/views.ts'
import { sideLabel } from '../transcript/side.ts'

const PREVIEW = 240
const VIEWS: Record<string, string> = { ...VIEW_LABELS, oauth: 'OAuth' }
const NAMES: Record<string, string> = { args: 'arguments', q: 'question', first: 'first lane', second: 'second lane' }

function describe(name: string, value: string) {
  if (name === 'server') return serverLabel(value)
  if (name === 'first' || name === 'second') return sideLabel(value.split(','))
  if (name === 'code') return `server.ts, ${formatCount(value.trimEnd().split('\n').length, 'line')}`
  return value.length > PREVIEW ? `${value.slice(0, PREVIEW)}… (${formatCount(value.length, 'character')})` : value
}

export function LinkContents({ view, params }: Link) {
  return (
    <section aria-label="What the link carries">
      <h3 className="small">What the link carries</h3>
      <dl className="share-carried">
        {Object.entries({ view: VIEWS[view] ?? view, ...params }).map(([name, value]) => (
          <div key={name}>
            <dt>{NAMES[name] ?? name}</dt>
            <dd>{describe(name, value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
