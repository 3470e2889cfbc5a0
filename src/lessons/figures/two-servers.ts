import { arrow, box, caption, figure } from '../figure.ts'

const model = box(42, 68, 'Model', { tone: 'accent' })
const [first, second] = [box(134, 36, 'Client'), box(134, 100, 'Client')]
const [monsters, weather] = [box(288, 36, 'Monsters', { width: 88 }), box(288, 100, 'Weather', { width: 88 })]

export default figure(
  130,
  box(89, 66, '', { width: 172, height: 120, dashed: true }),
  caption(30, 20, 'Host'),
  model,
  first,
  second,
  monsters,
  weather,
  arrow(monsters, first, 'biome', { tone: 'accent' }),
  arrow(first, model, undefined, { tone: 'accent' }),
  arrow(model, second, undefined, { tone: 'accent' }),
  arrow(second, weather, 'city', { tone: 'accent' }),
)
