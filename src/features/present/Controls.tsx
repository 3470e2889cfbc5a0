import { ChevronLeft, ChevronRight, X } from 'lucide-react'
import { useScript, useSource } from './script.ts'
import { end, playScene, usePresent } from './store.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { COMMANDS, move } from './keys.ts'

export function Controls() {
  const { scenes, beats } = useScript()
  const builtIn = useSource(({ source }) => source === 'built-in')
  const beat = beats[usePresent((present) => present.at)]
  return (
    <footer>
      <nav aria-label="Scenes">
        <IconButton icon={ChevronLeft} label="Back" onClick={() => move(-1)} />
        {scenes.map((scene) => (
          <button
            key={scene.id}
            className="button quiet"
            aria-current={scene === beat?.scene ? 'step' : undefined}
            onClick={() => playScene(scene.id)}
          >
            {scene.title}
            {builtIn && scene === beat?.scene && ` ${beat.number}/${scene.beats.length}`}
          </button>
        ))}
        <IconButton icon={ChevronRight} label="Next" onClick={() => move(1)} />
      </nav>
      <div>
        {COMMANDS.map(({ key, label, icon, run }) => (
          <IconButton key={key} icon={icon} label={`${label} (${key})`} onClick={run} />
        ))}
        <IconButton icon={X} label="End the demo" onClick={end} />
      </div>
    </footer>
  )
}
