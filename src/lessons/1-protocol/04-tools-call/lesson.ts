import { miss } from '../../expect.ts'
import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'monsters', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
  tasks: [
    { label: 'Look up {{monster}}.', watch: ({ calls }) => calls.some(({ status }) => status === 'ok') },
    {
      label: 'Get a tool error: ask for a monster that does not exist.',
      watch: ({ calls }) =>
        calls.some(({ status }) => status === 'tool-error') ||
        (calls.length > 1 && miss('a result with isError', 'none so far')),
    },
    {
      label: 'Call a tool that does not exist. Which `code` does the error have?',
      source: 'the code in the response’s error',
      answers: ({ calls }) => calls.map(({ error }) => error?.code),
    },
  ],
  hints: ['Change the name to one that you made up, and press Call.', 'The code is a negative number.'],
  solution: [
    { do: 'call', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'call', tool: 'getMonsterByName', args: { name: 'Nobody' } },
    { do: 'call', tool: 'noSuchTool', args: {} },
  ],
})
