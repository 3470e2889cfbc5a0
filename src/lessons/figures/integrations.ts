import { box, caption, figure, line } from '../figure.ts'

const row = (count: number, centre: number, y: number, size: number) =>
  Array.from({ length: count }, (_, at) =>
    box(centre + (at - (count - 1) / 2) * (145 / count), y, '', { width: size, height: size }),
  )
const [apps, services] = [row(5, 80, 28, 16), row(10, 80, 92, 10)]
const plugged = [...row(5, 256, 28, 16), ...row(10, 256, 92, 10)]

export default figure(
  122,
  ...apps.flatMap((app) => services.map(({ x, y }) => line([app.x, app.y], [x, y], 'danger'))),
  ...plugged.map(({ x, y }) => line([x, y], [x, 60], 'accent')),
  ...apps,
  ...services,
  ...plugged,
  box(256, 60, 'MCP', { width: 146, height: 22, tone: 'accent' }),
  caption(80, 8, '5 apps × 10 services'),
  caption(256, 8, '5 apps + 10 services'),
  caption(80, 112, '50 integrations', 'danger'),
  caption(256, 112, '15 integrations', 'accent'),
)
