import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'takes any number up to 50': [['z.int().min(1)', 'z.number()']],
  'checks the habitat without listing the choices': [
    ['z.enum(HABITATS)', 'z.string().refine((habitat) => HABITATS.includes(habitat))'],
  ],
} satisfies WrongSolutions
