/** Holds a loop between its steps, and lets it go for one step or for good. */
export function createBrake(held: boolean) {
  let release = () => {}
  return {
    get held() {
      return held
    },
    wait: () => new Promise<void>((resolve) => (release = resolve)),
    pause: () => void (held = true),
    step: () => release(),
    resume() {
      held = false
      release()
    },
  }
}
