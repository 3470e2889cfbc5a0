// Runs in the page before its own scripts, so that no measure includes a round trip to Playwright.
{
  const nameOf = (element) =>
    element.getAttribute('aria-label') ?? document.getElementById(element.getAttribute('aria-labelledby'))?.textContent

  const region = (name) => [...document.querySelectorAll('section, [role=region]')].find((it) => nameOf(it) === name)

  const shows = ({ text, within }) => {
    const element = within ? region(within) : document.body
    // `innerText` leaves out what is hidden, but forces a layout, so the cheap test goes first.
    return Boolean(element?.textContent.includes(text) && element.innerText.includes(text))
  }

  /** The time just after the first frame in which `condition` holds has been drawn. */
  const drawn = (condition, what) =>
    new Promise((resolve, reject) => {
      const deadline = performance.now() + 120_000
      requestAnimationFrame(function check() {
        if (performance.now() > deadline) return reject(new Error(`The page never showed ${what}.`))
        if (!condition()) return requestAnimationFrame(check)
        // A message posted during a frame is delivered once that frame's layout and paint are done.
        const { port1, port2 } = new MessageChannel()
        port1.onmessage = () => resolve(performance.now())
        port2.postMessage(null)
      })
    })

  const painted = (sight) => drawn(() => shows(sight), JSON.stringify(sight))

  /** Asks for no frame while it waits, since Chromium holds back other work after a click until that frame is drawn. */
  const inserted = ({ text, within }) =>
    new Promise((resolve, reject) => {
      const observer = new MutationObserver(check)
      const timer = setTimeout(() => reject(new Error(`The page never showed "${text}".`)), 120_000)
      function check() {
        if (!(within ? region(within) : document.body)?.textContent.includes(text)) return
        observer.disconnect()
        clearTimeout(timer)
        resolve()
      }
      observer.observe(document.body, { childList: true, characterData: true, subtree: true })
      check()
    })

  async function press(name) {
    const find = () => [...document.querySelectorAll('button:enabled')].find((it) => it.innerText.trim() === name)
    await drawn(find, `the button "${name}"`)
    find().click()
  }

  /** Starts at the next event of `type`. `elapsed` then holds the time from it until `sight` is painted. */
  function arm(sight, type = 'click') {
    if (shows(sight)) throw new Error(`${JSON.stringify(sight)} is there before the click, so it proves nothing.`)
    const clicked = new Promise((resolve) => addEventListener(type, resolve, { capture: true, once: true }))
    window.stopwatch.elapsed = clicked.then(async (event) => {
      await inserted(sight)
      return (await painted(sight)) - event.timeStamp
    })
  }

  window.stopwatch = { painted, press, arm }
}
