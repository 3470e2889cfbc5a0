import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'Design it',
  questions: [
    {
      ask: 'A model keeps sending the habitat `forest`, which your data does not have. What helps most?',
      options: [
        {
          text: 'Return an empty list',
          why: 'That looks like a true answer, so the model tells the user that nothing lives there.',
        },
        {
          text: 'Make `habitat` an enum',
          why: 'The model sees the real values before its first call, and anything else is refused.',
          right: true,
        },
        {
          text: 'Return an error that lists the habitats',
          why: 'Far better than silence, but each conversation still spends a turn on the wrong guess.',
        },
      ],
    },
    {
      ask: 'Which tool keeps best to least privilege?',
      options: [
        {
          text: '`query { sql }`, with `readOnlyHint`',
          why: 'A hint enforces nothing, and a tool that only reads can still read every secret.',
        },
        {
          text: '`manageMonster { action, name }`',
          why: 'Several jobs share one name, so a user who allows the tool for reading allows the rest too.',
        },
        {
          text: '`getWeakness { name }`',
          why: 'With the name passed as a parameter, the worst that a caller can do is learn a weakness.',
          right: true,
        },
      ],
    },
    {
      ask: 'Why return the same JSON as `structuredContent` and as text?',
      options: [
        {
          text: 'Some hosts read only content blocks',
          why: 'The structured part is checked against the output schema, and the text reaches hosts that ignore it.',
          right: true,
        },
        {
          text: 'The client compares the two to detect damage',
          why: 'It does not. A client checks the structured part against the output schema, and leaves the text alone.',
        },
        {
          text: 'It saves tokens',
          why: 'It makes the frame larger. The cost in tokens depends on which part the host gives the model.',
        },
      ],
    },
    {
      ask: 'A row is added at the top of a list between two pages. Which cursor still gives each old row once?',
      options: [
        { text: 'The number of rows to skip', why: 'Every row has moved down by one, so one of them comes twice.' },
        {
          text: 'The sort key of the last row seen',
          why: '"After this name" means the same, whatever was added before it. The key must be unique.',
          right: true,
        },
        { text: 'The page number', why: 'That is a count of rows to skip under another name, and it slips too.' },
      ],
    },
  ],
})
