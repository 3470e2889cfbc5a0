import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'build' },
  tasks: [
    {
      label: 'Check it before you pack it: press **Run**, then **Call** one of its tools.',
      watch: ({ calls }) => calls.some(({ server, response }) => server === 'mine' && response),
    },
    { label: 'Press **Download project**.', watch: ({ downloaded }) => downloaded },
  ],
  hints: [
    'The editor holds your own draft from **Build**. The tools appear beside it, or below it, once it runs.',
    'If the tool asks for a monster’s name, try {{monster}}.',
    '**Download project** is under the editor.',
  ],
  solution: [
    { do: 'run' },
    { do: 'call', server: 'mine', tool: 'getMonsterByName', args: { name: '{{monster}}' } },
    { do: 'download' },
  ],
})
