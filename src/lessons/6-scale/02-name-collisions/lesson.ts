import { contextTokens } from '../../../evals/score.ts'
import type { Activity } from '../../activity.ts'
import { defineLesson } from '../../lesson.ts'

const scene = { view: 'compare', question: 'biome' } as const
const crowded = { ...scene, only: ['monsters', ['monsters', 'wiki', 'helpdesk']] }

/** What the model was given in the lanes that held the wiki, with or without the helpdesk. */
const contexts = ({ lanes }: Activity, withHelpdesk: boolean) =>
  lanes
    .filter(({ servers }) => servers.includes('wiki') && servers.includes('helpdesk') === withHelpdesk)
    .flatMap(({ transcript }) => transcript.steps.flatMap((step) => (step.is === 'turn' ? [step.seen] : [])))

const namesOfGetUser = (withHelpdesk: boolean) => (activity: Activity) =>
  contexts(activity, withHelpdesk).map(
    ({ tools }) =>
      tools.find(({ name, description }) => name.endsWith('getUser') && description.includes('wiki'))?.name,
  )

export default defineLesson({
  scene: crowded,
  tasks: {
    renamed: { input: 'name', answers: namesOfGetUser(true) },
    cost: {
      // The figure is shown with a comma, which a number field refuses or takes for a decimal point.
      input: 'name',
      answers: (activity) =>
        contexts(activity, true).flatMap((seen) => {
          const tokens = activity.countTokens && contextTokens(seen, activity.countTokens).definitions
          return tokens ? [`${tokens}`, `${tokens} tokens`] : []
        }),
    },
    restored: { input: 'name', answers: namesOfGetUser(false) },
  },
  solution: [
    { do: 'show', scene: crowded },
    { do: 'compare', model: 'scripted', question: scene.question, counted: true },
    { do: 'show', scene: { ...scene, only: ['monsters', ['monsters', 'wiki']] } },
    { do: 'compare', model: 'scripted', question: scene.question },
  ],
})
