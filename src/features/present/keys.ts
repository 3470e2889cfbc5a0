import { AppWindow, ArrowLeftRight, Keyboard, Maximize, NotebookText, Pencil, QrCode, RotateCcw } from 'lucide-react'
import type { MouseEvent } from 'react'
import { openNotes } from './notes-window.ts'
import { script } from './script.ts'
import { exchangesOnStage, stepFrame } from './frames.ts'
import { selectCallOfLanes } from './play.ts'
import * as demo from './store.ts'
import { useRoute } from '../router/router.ts'

const { usePresent, toggleOverlay } = demo

async function enterFullScreen() {
  await document.documentElement.requestFullscreen()
  // Where a browser offers this, Esc closes the editor or a dialog without also leaving full screen.
  await (navigator as { keyboard?: { lock(keys: string[]): Promise<void> } }).keyboard?.lock(['Escape'])
}

/** A browser may refuse, and then the window stays as it is. */
const toggleFullScreen = () =>
  void (document.fullscreenElement ? document.exitFullscreen() : enterFullScreen()).catch(() => {})

/** Only a beat that has run has frames, or a call to edit. */
function finishedBeat() {
  const { at, status } = usePresent.getState()
  return status === 'done' ? script().beats[at] : undefined
}

function editCall() {
  const beat = finishedBeat()
  // A measurement is many calls, and none of them is the beat's own.
  if (!beat || ['reach', 'growth', 'verdict', 'attack'].includes(beat.show)) return
  if (beat.show === 'lanes' || beat.show === 'scores') selectCallOfLanes(exchangesOnStage())
  toggleOverlay('edit')
}

/** While an overlay is open, Next and Back act on it instead of changing the beat. */
export function move(by: 1 | -1) {
  const { overlay } = usePresent.getState()
  if (overlay === 'frames') stepFrame(by)
  else if (overlay && overlay !== 'edit') toggleOverlay()
  else if (by > 0) demo.next()
  else demo.previous()
}

export const MOVES = [
  { key: '→ Space PgDn', label: 'Next' },
  { key: '← PgUp', label: 'Back' },
  { key: '1–9', label: 'Go to a scene' },
  { key: 'Enter', label: 'Run this beat again' },
  { key: 'P', label: 'Pre-flight page' },
  { key: 'Esc', label: 'Back to the beat' },
]

export const COMMANDS = [
  {
    key: 'W',
    label: 'Step through the frames',
    icon: ArrowLeftRight,
    run: () => finishedBeat() && toggleOverlay('frames'),
  },
  { key: 'E', label: 'Edit the call', icon: Pencil, run: editCall },
  { key: 'A', label: 'The whole app, and back', icon: AppWindow, run: demo.openFullApp },
  { key: 'Q', label: 'QR code for the room', icon: QrCode, run: () => toggleOverlay('qr') },
  { key: 'N', label: 'Notes in a second window', icon: NotebookText, run: openNotes },
  { key: 'R', label: 'Reset everything', icon: RotateCcw, run: demo.resetAll },
  { key: 'F', label: 'Full screen', icon: Maximize, run: toggleFullScreen },
  { key: '?', label: 'List the keys', icon: Keyboard, run: () => toggleOverlay('keys') },
]

function playSceneAt(at: number) {
  const scene = script().scenes[at]
  if (scene) demo.playScene(scene.id)
}

const forKeys = (keys: string[], run: () => void) => keys.map((key) => [key, run] as const)

const ON_STAGE = new Map([
  ...forKeys(['ARROWRIGHT', 'ARROWDOWN', 'PAGEDOWN', ' '], () => move(1)),
  ...forKeys(['ARROWLEFT', 'ARROWUP', 'PAGEUP'], () => move(-1)),
  ...Array.from({ length: 9 }, (_, at) => [String(at + 1), () => playSceneAt(at)] as const),
  ...COMMANDS.map(({ key, run }) => [key, run] as const),
  ['ENTER', demo.replay],
  ['P', () => demo.play(demo.LOBBY)],
  ['ESCAPE', () => toggleOverlay()],
])

const FIELDS = 'input, textarea, [contenteditable], .monaco-editor'

const IN_APP = new Map([['A', demo.returnToScript]])

function belongsToPage(target: Element, key: string) {
  const { overlay } = usePresent.getState()
  const ownDialog = overlay === 'qr' || overlay === 'keys' || overlay === 'blocked'
  if (document.querySelector('dialog[open]') && !ownDialog) return true
  // While the call is being edited, text that misses its field must not run commands.
  if (overlay === 'edit' && (key.length === 1 || key === 'Enter')) return true
  if (target.matches('select'))
    return [' ', 'Enter', 'ArrowUp', 'ArrowDown'].includes(key) || (overlay === 'edit' && key.startsWith('Arrow'))
  if (target.matches('[type=radio], [type=checkbox]')) return key === ' ' || key.startsWith('Arrow')
  if (target.closest(FIELDS)) return key !== 'Escape'
  return (key === 'Enter' || (key === ' ' && !ownDialog)) && Boolean(target.closest('button, a, summary'))
}

function commandFor({ target, key }: KeyboardEvent) {
  // A clicker's "start" button sends F5, which would reload the page.
  if (key === 'F5') return toggleFullScreen
  if (target instanceof Element && belongsToPage(target, key)) return undefined
  if (useRoute.getState().view === 'present') return ON_STAGE.get(key.toUpperCase())
  if (key === 'Escape' && target instanceof HTMLElement && target.closest(FIELDS) && !target.closest('[popover]'))
    return () => target.blur()
  return IN_APP.get(key.toUpperCase())
}

/** Stops a click from focusing a button, which the next Space would then press again. */
export function keepFocus(event: MouseEvent) {
  if ((event.target as Element).closest('button, a, summary')) event.preventDefault()
}

export function onKeyDown(event: KeyboardEvent) {
  // Monaco prevents the default of every Escape. One that it has used, as to close its suggestions, never gets here.
  const handled = event.defaultPrevented && event.key !== 'Escape'
  if (handled || event.ctrlKey || event.metaKey || event.altKey) return
  const run = commandFor(event)
  if (!run) return
  event.preventDefault()
  // Ignores key repeat, so that holding the clicker's button doesn't skip through the talk.
  if (!event.repeat) run()
}
