import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'explore', server: 'monsters', resource: 'ragmonsters://docs/query-tips' },
  tasks: [
    {
      label: 'Press **Call** to read the resource **Query tips**. Which `mimeType` does the response give?',
      source: 'the mimeType in the response to resources/read',
      answers: ({ exchanges }) => exchanges.map(({ result }) => result?.contents?.[0]?.mimeType),
    },
    {
      label:
        'From the list of tools, resources and prompts, pick **Weakness analysis**. Type {{monster}} as its `monster`, and **Call**.',
      watch: ({ exchanges }) =>
        exchanges.some(({ method, status, args }) => method === 'prompts/get' && status === 'ok' && args.monster),
    },
    {
      label: 'In whose voice is the prompt written? Give the `role` of its message.',
      source: 'the role of the first message in the response to prompts/get',
      answers: ({ exchanges }) => exchanges.map(({ result }) => result?.messages?.[0]?.role),
    },
  ],
  hints: [
    'The list is the drop-down above the form, or a column in a wide window. Prompts come after the resources.',
    'In **Traffic**, a resource’s **Response** holds `contents`, and a prompt’s holds `messages`.',
  ],
  solution: [
    { do: 'call', server: 'monsters', resource: 'ragmonsters://docs/query-tips' },
    { do: 'call', prompt: 'prompt://ragmonsters/weakness-analysis', args: { monster: '{{monster}}' } },
  ],
})
