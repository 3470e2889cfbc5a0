import { defineChapter } from '../lesson.ts'

export default defineChapter({
  title: 'The protocol',
  questions: [
    {
      ask: 'A tool is asked for a monster that does not exist. What should come back?',
      options: [
        { text: 'A result with `isError`', why: 'The model reads it, and can try another name.', right: true },
        { text: 'A JSON-RPC error', why: 'That is for a request that is itself wrong, such as an unknown tool.' },
      ],
    },
  ],
})
