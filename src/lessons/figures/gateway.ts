import { arrow, box, caption, figure } from '../figure.ts'

const host = box(26, 50, 'Host')
const gateway = box(140, 50, 'Gateway\none list', { tone: 'accent' })
const weather = box(282, 34, 'weather', { width: 104 })
const expeditions = box(282, 74, 'expeditions', { width: 104 })

export default figure(
  92,
  host,
  gateway,
  weather,
  expeditions,
  arrow(host, gateway, undefined, { tone: 'accent' }),
  arrow(gateway, weather, undefined, { tone: 'accent' }),
  arrow(gateway, expeditions),
  caption(76, 12, 'weather_getWeather', 'accent'),
  caption(220, 12, 'getWeather', 'accent'),
)
