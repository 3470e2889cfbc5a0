import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: [
    {
      label:
        'Press **Call**, and read the **Response** in **Traffic**. What is the `type` of the first block in `content`?',
      source: 'the type of the first block in the response’s content',
      answers: ({ calls }) => calls.map(({ result }) => result?.content?.[0]?.type),
    },
    {
      label: 'Get a tool error: misspell the `name` by a letter, and **Call**. See what the server suggests.',
      watch: ({ calls }) => calls.some(({ status }) => status === 'tool-error'),
    },
    {
      label:
        'From the end of the list of tools, pick **Try an unknown tool**, and **Call**. What is the error’s `code`?',
      source: 'the number in the response’s error.code, with its sign',
      answers: ({ calls }) => calls.map(({ error }) => error?.code),
    },
  ],
  hints: [
    'Each call opens by itself in **Traffic**, with its **Response** under its **Request**.',
    'The list is the drop-down above the form, or a column in a wide window. The unknown tool comes after the prompts.',
    'The last response has no `result` at all. Its `error.code` is a negative number of five digits.',
  ],
  solution: [
    { do: 'call', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'call', tool: 'getMonsterByName', args: { name: '{{monster}}x' } },
    { do: 'call', tool: 'noSuchTool', args: {} },
  ],
})
