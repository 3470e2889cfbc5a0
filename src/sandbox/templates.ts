// The linter takes `?raw` for the module itself, which has no default export.
/* oxlint-disable import/default */
import empty from './templates/empty.ts?raw'
import monster from './templates/monster.ts?raw'
import weather from './templates/weather.ts?raw'

export const TEMPLATES = {
  empty: { label: 'Empty', code: empty },
  weather: { label: 'Weather', code: weather },
  monster: { label: 'One monster tool', code: monster },
}
