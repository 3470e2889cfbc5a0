import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'Generic or domain',
  questions: [
    {
      ask: 'What really keeps a `query` tool from writing?',
      options: [
        {
          text: 'Starting each call with `BEGIN TRANSACTION READ ONLY`',
          why: 'The naive server does just that. A `COMMIT` in the caller’s text ends the transaction.',
        },
        {
          text: 'Marking the tool with `readOnlyHint`',
          why: 'That is a claim, and nothing enforces it. The naive server made it too.',
        },
        {
          text: 'Refusing any text that doesn’t start with `SELECT`',
          why: '`SELECT 1; COMMIT; DROP TABLE flaws` starts with `SELECT`. Patterns miss what Postgres understands.',
        },
        {
          text: 'A role that can only read, and one statement for each call',
          why: 'Postgres enforces these whatever the text says. What that role may read is still yours to limit.',
          right: true,
        },
      ],
    },
    {
      ask: 'Domain tools take fewer turns here, yet use more tokens, even where a tool fits the question. Why?',
      options: [
        {
          text: 'Every tool’s definition is sent to the model on every turn',
          why: 'Eight described tools weigh more than one, used or not. Each tool that you add has to earn its place.',
          right: true,
        },
        {
          text: 'The SQL inside each tool counts towards the tokens',
          why: 'That SQL stays in the server. A model pays only for what is in its context.',
        },
        {
          text: 'The guards add their logs to each result',
          why: 'Logs go to the server’s operator. They never cross the wire.',
        },
      ],
    },
    {
      ask: 'A column is renamed, and `getMonsterByName` starts to fail. What has to change?',
      options: [
        {
          text: 'Nothing: the model reads the new schema and tries again',
          why: 'That works on the generic server, where the model writes the SQL. Here it can’t reach the query.',
        },
        {
          text: 'The query inside the server',
          why: 'A developer mends it once. The tool’s contract stays the same, so its callers notice nothing.',
          right: true,
        },
        {
          text: 'The tool’s schemas, and each host that uses them',
          why: 'The schemas describe the tool and not the table. Keeping those apart is the point of an API.',
        },
      ],
    },
    {
      ask: 'Where is a generic SQL server the better choice?',
      options: [
        {
          text: 'A support assistant, where each customer asks about their own orders',
          why: 'The questions are known, and each caller may see only some rows. That calls for domain tools.',
        },
        {
          text: 'An agent that issues refunds overnight, with nobody watching',
          why: 'Unwatched writes need narrow tools, with limits and safe retries.',
        },
        {
          text: 'An analyst who is finding their way round a copy of an unfamiliar database',
          why: 'Nobody knows the questions yet, and little can be harmed. Those that keep coming up can become tools later.',
          right: true,
        },
      ],
    },
  ],
})
