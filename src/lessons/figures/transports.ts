import { arrow, box, caption, figure } from '../figure.ts'

const host = box(44, 24, 'Host')
const child = box(270, 24, 'Server\nits own process', { height: 36, tone: 'accent' })
const hosts = [box(44, 72, 'Host'), box(44, 104, 'Host')]
const shared = box(270, 88, 'Server\none URL', { width: child.width, tone: 'accent' })

export default figure(
  120,
  box(168, 24, '', { width: 332, height: 46, dashed: true }),
  host,
  child,
  shared,
  ...hosts,
  arrow(host, child, 'stdio'),
  caption(140, 36, 'on one machine'),
  ...hosts.map((each) => arrow(each, shared)),
  caption(146, 64, 'Streamable HTTP'),
)
