import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'lists names without their schemas': {
    fails: 'merge',
    edits: [['...tool,', "inputSchema: { type: 'object' },"]],
  },
  'cuts a name at every underscore': {
    fails: 'route',
    edits: [['name.slice(server.length + 1)', "name.split('_')[1]"]],
  },
  'sends every call to the first server': {
    fails: 'route',
    edits: [['clientOf(server)\n  return client.callTool', 'clientOf(SERVERS[0])\n  return client.callTool']],
  },
  'gives up when one server is down': {
    fails: 'isolate',
    edits: [['return []', 'throw error']],
  },
} satisfies WrongSolutions
