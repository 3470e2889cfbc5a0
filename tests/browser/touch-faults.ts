/** Runs in the page. Names whatever would trouble someone on a phone. */
export function touchFaults() {
  const faults = new Set<string>()
  const name = (it) => `${it.tagName} “${(it.ariaLabel || it.textContent || it.className).slice(0, 40)}”`
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility())

  for (const it of shown('html, dialog, dialog > .panel-body, main, .panel'))
    if (it.scrollWidth > it.clientWidth + 1) faults.add(`${name(it)} is wider than its room`)

  for (const it of shown('input:not([type=radio], [type=checkbox], [type=file]), select, textarea'))
    if (parseFloat(getComputedStyle(it).fontSize) < 16) faults.add(`${name(it)} makes iOS zoom`)

  for (const it of shown('a, button, input, select, summary, [role=option]')) {
    // WCAG exempts a link inside a sentence.
    if (getComputedStyle(it).display === 'inline') continue
    const { width, height } = (it.closest('label') ?? it).getBoundingClientRect()
    const least = it.matches('.primary, .masthead nav a') ? 44 : 24
    if (Math.round(Math.min(width, height)) < least) faults.add(`${name(it)} is under ${least} px`)
  }
  return [...faults]
}
