/** Pauses a loop between its steps. `step` lets it run one more step, and `resume` lets it run on. */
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
