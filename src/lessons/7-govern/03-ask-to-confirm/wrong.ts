import type { WrongSolutions } from '../../wrong-solutions.ts'

const CHECK = 'tickets.get(ticket) !== monster'

export default {
  'takes any accepted form for a yes': {
    fails: 'refused',
    edits: [['!form?.confirm', '!form']],
  },
  'stops only for a decline': {
    fails: 'refused',
    edits: [['!form?.confirm', "ctx.mcpReq.inputResponses.sure.action === 'decline' || form?.confirm === false"]],
  },
  'believes any answer that comes with a call': {
    fails: 'forged',
    edits: [[CHECK, '!ctx.mcpReq.inputResponses']],
  },
  'takes a ticket for any monster': {
    fails: 'forged',
    edits: [[CHECK, '!tickets.has(ticket)']],
  },
  'uses the monster’s name as its ticket': {
    fails: 'forged',
    edits: [
      ['requestState: ticket', 'requestState: monster'],
      [CHECK, 'ticket !== monster'],
    ],
  },
} satisfies WrongSolutions
