// Runs at build time, for plugins/first-screen.ts. The app replaces this HTML with the same components.
import { renderToStaticMarkup } from 'react-dom/server'
import Start from '../features/start/Start.tsx'
import { Masthead } from './Masthead.tsx'

export default () =>
  renderToStaticMarkup(
    <div className="app prerendered">
      <Masthead current="start" />
      <main>
        <Start />
      </main>
    </div>,
  )
