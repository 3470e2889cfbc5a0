import { arrow, box, caption, figure } from '../figure.ts'

const wide = box(56, 22, 'query')
const narrow = box(56, 68, 'getWeakness', { tone: 'ok' })
const everything = box(256, 45, '', { width: 156, height: 86, tone: 'danger', dashed: true })
const weakness = box(256, 68, 'one weakness', { tone: 'ok' })

export default figure(
  90,
  everything,
  wide,
  narrow,
  weakness,
  caption(256, 18, 'every table and row,', 'danger'),
  caption(256, 34, 'every secret', 'danger'),
  arrow(wide, { ...everything, y: wide.y }, 'reaches', { tone: 'danger' }),
  arrow(narrow, weakness, undefined, { tone: 'ok' }),
)
