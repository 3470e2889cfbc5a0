import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'gives the old name the new result': {
    fails: 'old',
    edits: [['reply({ result: monster.weakness })', 'reply(monster)']],
  },
  'no longer reports an unknown monster to old callers': {
    fails: 'old',
    edits: [['monster.weakness }) : notFound()', 'monster.weakness }) : reply({ result: null })']],
  },
  'does not say what to use instead': {
    fails: 'new',
    edits: [['Deprecated: use getWeakness.', 'Deprecated.']],
  },
  'renames a call before it is logged': {
    fails: 'logged',
    edits: [
      [
        "server.server.use('tools/call', logCalls(log))",
        `server.server.use('tools/call', (request, ctx, next) => request.params.name === 'lookup'
          ? next({ ...request, params: { name: 'getWeakness', arguments: { name: request.params.arguments.q } } }, ctx)
          : next(request, ctx))
        server.server.use('tools/call', logCalls(log))`,
      ],
    ],
  },
} satisfies WrongSolutions
