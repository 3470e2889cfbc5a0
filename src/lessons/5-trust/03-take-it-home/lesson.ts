import { defineLesson } from '../../lesson.ts'

export default defineLesson({
  scene: { view: 'build' },
  tasks: [
    {
      label: 'Check it before you pack it: press **Run**, then **Call** one of its tools.',
      watch: ({ calls }) => calls.some(({ server, status }) => server === 'mine' && status === 'ok'),
    },
    { label: 'Press **Download project**.', watch: ({ downloaded }) => downloaded },
  ],
  hints: [
    'The editor holds your own draft from **Build**. The tools appear beside it, or below it, once it runs.',
    'A call has to succeed, so fill in its arguments. A monster’s name could be {{monster}}.',
    '**Download project** is under the editor.',
  ],
  solution: [{ do: 'run' }, { do: 'call', server: 'mine' }, { do: 'download' }],
})
