export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}

let clockStep: number | undefined

/** Browsers round their clocks, most to 0.1 ms or 1 ms. This samples a few ticks to find out which. */
export function clockStepMs(): number {
  if (clockStep) return clockStep
  const readings = new Set<number>()
  for (let looks = 0; readings.size < 4 && looks < 100_000; looks++) readings.add(performance.now())
  const ticks = [...readings].map((time, index, times) => time - (times[index - 1] ?? -Infinity))
  return (clockStep = Math.min(...ticks) < 0.5 ? 0.1 : 1)
}

export const roundMs = (ms: number) => Number(ms.toFixed(clockStepMs() < 1 ? 1 : 0))

export function formatMs(ms: number): string {
  if (roundMs(ms) === 0) return `<${clockStepMs()} ms`
  if (ms < 9.95 && clockStepMs() < 1) return `${ms.toFixed(1)} ms`
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`
}

/** "1 exchange", "10,000 exchanges". */
export const formatCount = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
