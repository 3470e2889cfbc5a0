import type { ServerContext } from '@modelcontextprotocol/server'

/** A question to the user carries a ticket in `requestState`, so that an answer to no question counts for nothing. */
export interface Tickets {
  issue(about: string): Promise<string>
  /** Gives what the ticket was issued about, or nothing if it is made up or too old. */
  redeem(ticket: string, ctx: ServerContext): Promise<string | undefined>
}

/** For one process. Several instances sign their tickets instead, with a key that they share. */
export function memoryTickets(kept = 10_000): Tickets {
  const open = new Map<string, string>()
  return {
    async issue(about) {
      const ticket = crypto.getRandomValues(new Uint32Array(4)).join('-')
      open.set(ticket, about)
      const [oldest = ticket] = open.keys()
      if (open.size > kept) open.delete(oldest)
      return ticket
    },
    async redeem(ticket) {
      const about = open.get(ticket)
      open.delete(ticket)
      return about
    },
  }
}
