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
  'gives a constant': {
    fails: 'habitat',
    edits: [['JSON.stringify(items)', "'[]'"]],
  },
  'names the habitats only in a description': {
    fails: 'habitat',
    edits: [
      ['z.enum(HABITATS)', 'z.string().refine((habitat) => HABITATS.includes(habitat)).describe(HABITATS.join())'],
    ],
  },
  'refuses only the limits at the edges': {
    fails: 'limit',
    edits: [['z.int().min(1).max(50)', 'z.number().refine((limit) => ![51, 0, 1.5].includes(limit))']],
  },
  'refuses only a reason of 201 characters': {
    fails: 'reason',
    edits: [['.max(200)', '.refine((reason) => reason.length !== 201)']],
  },
} satisfies WrongSolutions
