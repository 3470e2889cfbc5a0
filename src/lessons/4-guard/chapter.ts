import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'Guard it',
  questions: [
    {
      ask: 'An `idempotencyKey` comes a second time, with other arguments. What should the server do?',
      options: [
        { text: 'Replay the first answer', why: 'The caller would believe that its second change had been made.' },
        { text: 'Make the new change', why: 'If this was a reworded retry, the change has now been made twice.' },
        {
          text: 'Refuse, and write nothing',
          why: 'The server cannot tell which was meant. A conflict lets the caller decide, with a new key if need be.',
          right: true,
        },
      ],
    },
    {
      ask: 'Where should `listSightings` get its tenant from?',
      options: [
        {
          text: 'The account behind the token',
          why: 'The host sets the token, so nothing that the model reads or writes can change it.',
          right: true,
        },
        {
          text: 'A `tenant` argument, as an enum',
          why: "An enum stops made-up values. It does not stop a model from choosing someone else's real one.",
        },
        {
          text: 'The system prompt',
          why: 'The server never sees that. The model would have to pass it on, and can be talked out of doing so.',
        },
      ],
    },
    {
      ask: 'Your query never selects `reporter_email`. Can an address still get out?',
      options: [
        { text: 'No, the column is never read', why: 'That is the right first step, but it covers one column.' },
        {
          text: 'Yes, inside free text',
          why: 'People type addresses into notes, so redaction looks at every value in the answer.',
          right: true,
        },
        {
          text: 'No, row-level security hides it',
          why: 'That chooses which rows a caller gets. It does not look at what they say.',
        },
      ],
    },
    {
      ask: 'A note tells the model to delete everything. Which defence holds even if the model obeys?',
      options: [
        { text: 'A warning that notes are untrusted', why: 'Worth adding, but it works only if the model heeds it.' },
        {
          text: 'Removing phrases such as "ignore your instructions"',
          why: 'The next note will use other words, or another language.',
        },
        {
          text: 'A guard that refuses the delete',
          why: 'It is code on the server, so it runs whatever the model believes. Limit what a fooled model can do.',
          right: true,
        },
      ],
    },
  ],
})
