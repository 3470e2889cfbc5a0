import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'uses the ready-made guards, which hide forbidden tools': [
    ['import { ACCOUNTS,', 'import { addGuards, authenticate, authorize, ACCOUNTS,'],
    ["server.server.use('tools/call', identify)", ''],
    [
      "server.server.use('tools/call', checkRole)",
      'addGuards(server, { who: authenticate(verifyToken, process.env.MCP_TOKEN), may: authorize(Object.fromEntries(NEEDS)) })',
    ],
  ],
} satisfies RightSolutions
