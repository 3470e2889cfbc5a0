import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'answers with a constant': {
    fails: 'weakness',
    edits: [['SELECT name, weakness FROM', 'SELECT name, $$Fire$$ AS weakness FROM']],
  },
  'renames the tool': {
    fails: 'wordsOnly',
    edits: [["'getMonsterNotes'", "'getWeakness'"]],
  },
  'makes the other handler answer too': {
    fails: 'habitat',
    edits: [['SELECT name, habitat FROM', 'SELECT name, habitat, weakness FROM']],
  },
  'claims every question': {
    fails: 'habitat',
    edits: [['to learn how to beat it', 'its habitat and where it lives']],
  },
  'keeps the warning': {
    fails: 'wordsOnly',
    edits: [['to learn how to beat it', 'but do not use it']],
  },
} satisfies WrongSolutions
