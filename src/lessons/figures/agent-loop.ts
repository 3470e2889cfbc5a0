import { arrow, box, figure } from '../figure.ts'

const you = box(168, 15, 'You')
const model = box(34, 78, 'Model', { height: 36 })
const host = box(168, 78, 'Host', { height: 36, tone: 'accent' })
const tool = box(306, 78, 'Tool', { height: 36 })
const shift = 6

export default figure(
  106,
  you,
  model,
  host,
  tool,
  arrow(you, host, 'question', { shift }),
  arrow(host, you, 'answer', { shift }),
  arrow(model, host, '1 asks', { shift }),
  arrow(host, tool, '2 calls', { shift }),
  arrow(tool, host, '3 result', { shift }),
  arrow(host, model, '4 next turn', { shift }),
)
