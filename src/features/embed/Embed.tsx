import { ExternalLink } from 'lucide-react'
import { useEffect, useState } from 'react'
import { catalog } from 'virtual:data'
import { messageOf } from '../../host/failure.ts'
import { Boundary } from '../../ui/Boundary.tsx'
import { Elicitations } from '../connections/Elicitations.tsx'
import { Story } from '../start/Story.tsx'
import { Call } from './Call.tsx'
import { Comparison } from './Comparison.tsx'
import { openEmbed } from './link.ts'
import './embed.css'

const VIEWS = { explore: Call, compare: Comparison, start: Story }
const NEW_TAB = { target: '_blank', rel: 'noreferrer' }

function readAddress(): Partial<ReturnType<typeof openEmbed>> & { problem?: string } {
  try {
    return openEmbed(location.hash)
  } catch (error) {
    return { problem: messageOf(error) }
  }
}

/** One view for an iframe. It has no router, so it adds nothing to the history of the page around it. */
export default function Embed({ onUse }: { onUse: () => void }) {
  const [{ view, whole = '', problem }] = useState(readAddress)
  useEffect(() => {
    const reload = () => location.reload()
    addEventListener('hashchange', reload)
    return () => removeEventListener('hashchange', reload)
  }, [])

  const View = view && VIEWS[view]
  const { about, hasLicence } = catalog
  return (
    <div className="embed">
      <main onClickCapture={onUse} onChangeCapture={onUse} onKeyDownCapture={({ key }) => key === 'Enter' && onUse()}>
        <h1 className="visually-hidden">MCP Playground</h1>
        {problem && (
          <p className="notice" data-tone="warn" role="alert">
            <strong>This embed could not be opened.</strong> {problem}
          </p>
        )}
        <Boundary name="This embed">{View && <View />}</Boundary>
      </main>
      <footer className="muted">
        <p>
          Data: {about.title} · {about.credit}{' '}
          {hasLicence && (
            <a href="dataset-licence.txt" {...NEW_TAB}>
              Licence
            </a>
          )}
        </p>
        <a href={`./${whole}`} {...NEW_TAB}>
          MCP Playground <ExternalLink aria-hidden />
        </a>
      </footer>
      <Elicitations />
    </div>
  )
}
