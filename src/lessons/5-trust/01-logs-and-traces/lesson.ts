import { defineLesson } from '../../lesson.ts'

const sightings = { server: 'monsters', caller: 'demo-viewer', tool: 'listSightings', args: { limit: 3 } } as const

export default defineLesson({
  scene: { view: 'explore', ...sightings },
  tasks: [
    {
      label: 'Type a `reason`, at the foot of the form, and **Call**. Find your words under **Logs**.',
      watch: ({ calls }) => calls.some(({ log }) => log?.reason?.trim()),
    },
    {
      label:
        'Back in **Traffic**, open **Inside the server**. You asked for 3 sightings: how many rows did the `query` fetch?',
      source: 'the number of rows on the trace’s query span',
      answers: ({ calls }) =>
        calls
          .flatMap(({ log }) => log?.spans ?? [])
          .flatMap(({ rows }) => (rows === undefined ? [] : [`${rows} rows`, rows])),
    },
    {
      label: 'Set **Caller** to **Guest**, and **Call** again. Which guard refuses the call?',
      source: 'the name of the span that is marked “Refused here”',
      // A refusal passes through every guard on its way out, so the innermost one made it.
      answers: ({ calls }) => calls.map(({ log }) => log?.spans.findLast(({ failure }) => failure)?.name),
    },
  ],
  hints: [
    '**Inside the server** is next to **Frames**, under the list in **Traffic**.',
    'Scroll to the foot of the trace. The query fetches a spare row, to learn whether there is another page.',
    'A guest’s trace stops early. Give the name of its last span, rather than the error code.',
  ],
  solution: [
    { do: 'call', ...sightings, args: { limit: 3, reason: 'To see what was spotted lately' } },
    { do: 'inspect', method: 'tools/call', tab: 'insideTab' },
    { do: 'call', ...sightings, caller: 'guest' },
    { do: 'inspect', method: 'tools/call', tab: 'insideTab' },
  ],
})
