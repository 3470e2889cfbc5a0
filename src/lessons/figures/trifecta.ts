import { arrow, box, figure } from '../figure.ts'

const data = box(60, 22, 'Private data\nour sightings', { width: 116 })
const text = box(60, 88, 'Untrusted text\na stranger’s note', { width: 116, tone: 'danger' })
const model = box(178, 55, 'Model\nmay obey', { width: 72 })
const exit = box(292, 55, 'Way out\nsendReport', { width: 84, tone: 'danger' })

export default figure(
  110,
  data,
  text,
  model,
  exit,
  arrow(data, model),
  arrow(text, model, undefined, { tone: 'danger' }),
  arrow(model, exit, undefined, { tone: 'danger' }),
)
