import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'The protocol',
  questions: [
    {
      ask: 'A model writes a request for `deleteSighting`. What has happened to the data at that moment?',
      options: [
        {
          text: 'The row is gone, as the model has called the server',
          why: 'It looks that way in a chat, but a model has no connection to any server. It only writes.',
        },
        {
          text: 'Nothing, until the host chooses to make the call',
          why: 'The request is only text. The host can send it, refuse it, or ask the user first.',
          right: true,
        },
        {
          text: 'The row is gone, if the arguments fit the schema',
          why: 'A schema says what a valid call looks like. Fitting it doesn’t send anything.',
        },
      ],
    },
    {
      ask: 'Your editor uses a GitHub connector with 20 tools, and a Postgres connector with one. What is running?',
      options: [
        {
          text: 'One server, the editor, and two clients',
          why: 'That swaps the roles. The connectors offer the tools, so they are the servers.',
        },
        {
          text: 'One host, one client and two servers',
          why: 'A client talks to one server only. A second server needs a second client.',
        },
        {
          text: 'One host, two clients and two servers',
          why: 'The editor is the host, and holds a client for each server, however many tools that has.',
          right: true,
        },
      ],
    },
    {
      ask: 'Your tool is called with `limit: 500`, and its schema allows at most 50. What should come back?',
      options: [
        {
          text: 'A result with `isError`, and a text block that gives the limit',
          why: 'A bad value is a tool error. The model reads the text, and can mend its next call.',
          right: true,
        },
        {
          text: 'A JSON-RPC `error`, since the request broke the schema',
          why: 'That is for a malformed request or an unknown tool. The model may never see it, and so can’t learn from it.',
        },
        {
          text: 'It can’t happen, since clients keep to the schema',
          why: 'You sent `town` for `city` yourself. A schema tells the caller the rules, and the server enforces them.',
        },
      ],
    },
    {
      ask: 'A whole team is to share one server, run as three copies behind a load balancer. What suits it best?',
      options: [
        {
          text: 'stdio, in either revision',
          why: 'With stdio, each host starts a private copy on its own machine. Nothing is shared.',
        },
        {
          text: 'HTTP+SSE, so that replies can stream',
          why: 'It is deprecated, and Streamable HTTP can stream a reply too.',
        },
        {
          text: 'Streamable HTTP, with a 2025-11-25 session for each client',
          why: 'It can work, but each request must then find the copy that knows its session, or the copies must share them.',
        },
        {
          text: 'Streamable HTTP in 2026-07-28',
          why: 'Each request says all that a server needs, so any copy can answer. Authenticate every one of them.',
          right: true,
        },
      ],
    },
  ],
})
