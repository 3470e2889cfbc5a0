import { arrow, box, figure } from '../figure.ts'

const PICKS = { Model: 'Tool', Application: 'Resource', User: 'Prompt' }

export default figure(
  86,
  ...Object.entries(PICKS).flatMap(([who, what], at) => {
    const chooser = box(54 + 114 * at, 15, who, { width: 100 })
    const chosen = box(54 + 114 * at, 71, what, { width: 100, tone: 'accent' })
    return [chooser, chosen, arrow(chooser, chosen, 'picks')]
  }),
)
