export interface Row {
  measure: string
  /** The table shows their median and range. */
  samples: number[]
  unit: 'ms' | 'kB' | 'MB' | 'tokens/s' | '×'
  atMost?: number
  atLeast?: number
}

export function median(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2
}

export function markdownTable(rows: Row[]) {
  const lines = [['Measure', 'Median', 'Range', 'Target', 'Met'], ...rows.map(cells)]
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)))
  const rule = widths.map((width) => '-'.repeat(width))
  return lines
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n')
}

function cells({ measure, samples, unit, atMost, atLeast }: Row) {
  const value = median(samples)
  const [low, high] = [Math.min(...samples), Math.max(...samples)].map(figure)
  const shown = [measure, `${figure(value)} ${unit}`, low === high ? '' : `${low}–${high}`]
  if (atMost !== undefined) return [...shown, `≤ ${figure(atMost)} ${unit}`, value <= atMost ? 'yes' : '**no**']
  if (atLeast !== undefined) return [...shown, `≥ ${figure(atLeast)} ${unit}`, value >= atLeast ? 'yes' : '**no**']
  return [...shown, '', '']
}

function figure(value: number) {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}
