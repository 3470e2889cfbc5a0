import { arrow, box, chain, figure } from '../figure.ts'

const north = box(30, 20, 'North')
const south = box(30, 76, 'South')
const cache = box(194, 49, 'Cache\nshared', { height: 94, tone: 'accent' })
const server = box(298, 24, 'Server\none read')

export default figure(
  100,
  north,
  south,
  cache,
  server,
  ...chain([north, { ...cache, y: north.y }, { ...server, y: north.y }]),
  arrow(south, { ...cache, y: south.y }, undefined, { shift: 5 }),
  arrow({ ...cache, y: south.y }, south, 'only if public', { shift: 5, tone: 'ok' }),
)
