import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'takes any number up to 50': {
    fails: 'limit',
    edits: [['z.int().min(1)', 'z.number()']],
  },
  'checks the habitat without listing the choices': {
    fails: 'habitat',
    edits: [['z.enum(HABITATS)', 'z.string().refine((habitat) => HABITATS.includes(habitat))']],
  },
} satisfies WrongSolutions
