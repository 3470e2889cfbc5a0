import { box, figure } from '../figure.ts'

const span = (row: number, from: number, to: number, name: string) =>
  box((from + to) / 2, 12 + 25 * row, name, { width: to - from, height: 21, tone: row === 3 ? 'accent' : undefined })

export default figure(
  100,
  span(0, 2, 334, 'the call'),
  span(1, 20, 324, 'each guard'),
  span(2, 70, 304, 'the tool'),
  span(3, 110, 270, 'a query and its rows'),
)
