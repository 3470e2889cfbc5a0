import { catalog } from 'virtual:data'
import { OfflineStatus } from '../offline/OfflineStatus.tsx'

const NEW_TAB = { target: '_blank', rel: 'noreferrer' }

export function Credits() {
  const { about, hasLicence } = catalog
  return (
    <footer className="credits">
      <p>
        Data:{' '}
        {about.url ? (
          <a href={about.url} {...NEW_TAB}>
            {about.title}
          </a>
        ) : (
          <strong>{about.title}</strong>
        )}{' '}
        · {about.credit}
        {hasLicence && (
          <>
            {' · '}
            <a href="dataset-licence.txt" {...NEW_TAB}>
              Licence
            </a>
          </>
        )}
      </p>
      <p>
        After Horacio González’s talk <cite>MCP Servers: Good Practices, Design Choices and Consequences</cite>
      </p>
      <OfflineStatus />
      {about.notice && <p className="stand-in">{about.notice}</p>}
    </footer>
  )
}
