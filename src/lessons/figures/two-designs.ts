import { box, chain, figure } from '../figure.ts'

const generic = [
  box(46, 22, 'Model\nwrites SQL', { width: 88, tone: 'accent' }),
  box(172, 22, 'Generic\npasses it on', { width: 96 }),
]
const domain = [
  box(46, 76, 'Model\npicks a tool', { width: 88 }),
  box(172, 76, 'Domain\nholds the SQL', { width: 96, tone: 'accent' }),
]
const tables = box(300, 49, 'Tables', { height: 48 })

export default figure(98, ...generic, ...domain, tables, ...chain([...generic, tables]), ...chain([...domain, tables]))
