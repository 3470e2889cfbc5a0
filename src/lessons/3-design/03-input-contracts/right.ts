import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'uses a union of literals and other rules': [
    ['z.enum(HABITATS)', 'z.union(HABITATS.map((habitat) => z.literal(habitat)))'],
    ['z.int().min(1).max(50)', 'z.number().int().positive().lt(51)'],
    ['JSON.stringify(items)', "items.map(({ name }) => name).join(', ')"],
  ],
} satisfies RightSolutions
