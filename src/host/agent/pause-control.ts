/** Holds a loop between its steps, and lets it go for one step or for good. */
export function createPauseControl(paused: boolean) {
  let release = () => {}
  return {
    get paused() {
      return paused
    },
    wait: () => new Promise<void>((resolve) => (release = resolve)),
    pause: () => void (paused = true),
    step: () => release(),
    resume() {
      paused = false
      release()
    },
  }
}
