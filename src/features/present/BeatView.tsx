import { useSource, type PlacedBeat } from './script.ts'
import { exchangesOnStage, framesOnStage } from './frames.ts'
import { replay, usePresent } from './store.ts'
import { DownloadProgress } from '../database/PostgresStatus.tsx'
import { AttackView } from './AttackView.tsx'
import { BurstView, CallAndAnswer, Trace } from './CallViews.tsx'
import { Costs, Growth, Lanes, Reach, Tools, VerdictRows } from './CompareViews.tsx'
import { EditCall } from './EditCall.tsx'
import { FrameView } from './FrameView.tsx'
import './beats.css'

type Props = { beat: PlacedBeat }

export function BeatView({ beat }: Props) {
  const { status, overlay, since } = usePresent()
  const fillsIn = ['answer', 'lanes', 'scores', 'growth', 'verdict'].includes(beat.show)
  if (status !== 'done' && !(status === 'acting' && fillsIn)) return <Placeholder beat={beat} />
  return (
    <>
      {/* Hidden, not unmounted: a burst would start again. */}
      <div
        key={since}
        className="beat"
        aria-busy={status === 'acting'}
        hidden={overlay === 'edit' || overlay === 'frames'}
      >
        <BeatContent beat={beat} />
      </div>
      {overlay === 'edit' && <EditCall />}
      {overlay === 'frames' && <Stepper />}
    </>
  )
}

function BeatContent({ beat }: Props) {
  const done = usePresent(({ status }) => status === 'done')
  switch (beat.show) {
    case 'frame': {
      const exchange = exchangesOnStage().find(({ method }) => method === beat.method)
      const frame = beat.from === 'client' ? exchange?.request : exchange?.response
      if (!exchange || !frame) return <p className="empty">The server did not answer. Press Enter to try again.</p>
      return <FrameView exchange={exchange} frame={frame} focus={beat.focus} />
    }
    case 'answer':
      return <CallAndAnswer {...beat} />
    case 'burst':
      return <BurstView spot={beat.spot} />
    case 'trace':
      return <Trace />
    case 'tools':
      return <Tools />
    case 'lanes':
    case 'scores':
      return beat.show === 'scores' && done ? <Costs /> : <Lanes />
    case 'attack':
      return <AttackView />
    case 'reach':
      return <Reach />
    case 'growth':
      return <Growth />
    case 'verdict':
      return <VerdictRows />
  }
}

function Stepper() {
  const at = usePresent((present) => present.frame)
  const frames = framesOnStage()
  const shown = frames[at]
  if (!shown) return <p className="empty">This beat sent no frames.</p>
  return <FrameView {...shown} place={`Frame ${at + 1} of ${frames.length}`} />
}

function Placeholder({ beat }: Props) {
  const { status, notice } = usePresent()
  const name = useSource(({ source }) => (source === 'built-in' ? `“${beat.scene.title}”` : 'this beat'))
  if (status === 'setting-up' || status === 'acting')
    return (
      <p className="pause working" aria-busy>
        {status === 'acting' ? 'Calling…' : 'Getting the data ready…'} <DownloadProgress />
      </p>
    )
  return (
    <div className="pause">
      <p role="status">{notice}</p>
      <button className="button primary" onClick={replay}>
        {status === 'failed' ? 'Try again' : `Run ${name}`}
      </button>
      <p className="small">
        {status === 'failed'
          ? 'R resets everything, and starts Postgres again.'
          : 'Or press →. Your own sightings are set aside until you end the demo.'}
      </p>
    </div>
  )
}
