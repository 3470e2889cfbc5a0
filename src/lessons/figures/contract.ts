import { box, chain, figure } from '../figure.ts'

const code = box(44, 38, 'Your code\nnever sent', { dashed: true })
const listing = box(178, 38, 'tools/list\nname\ndescription\ninputSchema', { tone: 'accent' })
const model = box(304, 38, 'Model')

export default figure(76, code, listing, model, ...chain([code, listing, model]))
