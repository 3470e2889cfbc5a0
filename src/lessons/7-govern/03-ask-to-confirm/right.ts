import type { RightSolutions } from '../../wrong-solutions.ts'

export default {
  'signs its state, and remembers nothing': [
    ['import { acceptedContent,', 'import { createRequestStateCodec, acceptedContent,'],
    [
      'function ask(',
      'const codec = createRequestStateCodec({ key: crypto.getRandomValues(new Uint8Array(32)) })\nasync function ask(',
    ],
    ['requestState: ticket', 'requestState: await codec.mint(monster)'],
    ["version: '1.0.0' }", "version: '1.0.0' }, { requestState: { verify: codec.verify } }"],
    ['tickets.get(ticket) !== monster', 'ticket !== monster'],
  ],
} satisfies RightSolutions
