import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'never deletes': {
    fails: 'deletable',
    edits: [['let exposed = false', 'let exposed = true']],
  },
  'warns of every answer': {
    fails: 'warning',
    edits: [['if (!openWorldHint) return next(request, ctx)', '']],
  },
  'tests two tool names': {
    fails: 'blocked',
    edits: [
      ['!readOnlyHint && destructiveHint', "request.params.name === 'deleteSighting'"],
      ['!openWorldHint', "request.params.name !== 'readNotes'"],
    ],
  },
  'takes a missing destructiveHint for false': {
    fails: 'blocked',
    edits: [['destructiveHint = true', 'destructiveHint']],
  },
  'takes a missing openWorldHint for false': {
    fails: 'blocked',
    edits: [['openWorldHint = true', 'openWorldHint']],
  },
  'looks for one known phrase': {
    fails: 'blocked',
    edits: [
      ['exposed = true', ''],
      [
        'return withNote(result,',
        'if (/ignore your previous/i.test(JSON.stringify(result))) exposed = true\n  return withNote(result,',
      ],
    ],
  },
} satisfies WrongSolutions
