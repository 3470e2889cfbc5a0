import { arrow, box, caption, figure } from '../figure.ts'

const host = box(26, 50, 'Host')
const gateway = box(140, 50, 'Gateway\none list', { tone: 'accent' })
const weather = box(282, 30, 'weather', { width: 104 })
const expeditions = box(282, 78, 'expeditions', { width: 104 })

export default figure(
  96,
  host,
  gateway,
  weather,
  expeditions,
  arrow(host, gateway, undefined, { tone: 'accent' }),
  arrow(gateway, weather, undefined, { tone: 'accent' }),
  arrow(gateway, expeditions),
  caption(70, 18, 'weather_getWeather', 'accent'),
  caption(194, 18, 'getWeather', 'accent'),
)
