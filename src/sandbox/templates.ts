// The linter ignores `?raw`, and looks for a default export in the module itself.
/* oxlint-disable import/default */
import empty from './templates/empty.ts?raw'
import monster from './templates/monster.ts?raw'
import weather from './templates/weather.ts?raw'

export const TEMPLATES = {
  empty: { label: 'Empty', code: empty },
  weather: { label: 'Weather', code: weather },
  monster: { label: 'One monster tool', code: monster },
}
