/** The diagram is left out: it shortens a long method's name on purpose, and clips the track of a moving packet. */
export const clipped = (page) =>
  page.locator('html, .slide *:not(.diagram, .diagram *)').evaluateAll((all) =>
    all
      .filter((it) => it.clientHeight > 1 && (it.tagName === 'HTML' || getComputedStyle(it).overflow !== 'visible'))
      .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
      .map((it) => `${it.tagName} ${it.className}`),
  )
