import { serverLabel } from '../../servers/registry.ts'
import { HOST_ATTACKS, LEGS } from '../../evals/safety/host/attacks.ts'
import type { Lesson } from '../../lessons/course.ts'
import type { Scene, ExploreTarget, Step } from '../../lessons/scene.ts'
import { CALLERS } from '../../playground/callers.ts'
import { LABELS } from '../../ui/labels.ts'
import { OAUTH_LABELS } from '../oauth/labels.ts'
import { SCENE_VIEWS } from './SceneView.tsx'
import { sideLabel } from '../transcript/side.ts'

const code = (text: string) => `\`\` ${text} \`\``

function describeSettings({ server, naive, revision, transport, caller }: ExploreTarget) {
  const settings = [
    server && `on ${serverLabel(server)}`,
    naive !== undefined && `with the naive server ${naive ? 'on' : 'off'}`,
    revision && `in revision ${revision}`,
    transport && (transport === 'http' ? 'over HTTP' : 'in memory'),
    caller && `as ${CALLERS.find(({ token = 'guest' }) => token === caller)?.label}`,
  ]
  return settings.map((setting) => (setting ? `, ${setting}` : '')).join('')
}

function describeRequest({ tool, resource, prompt, args = {} }: ExploreTarget) {
  const given = Object.keys(args).length > 0 ? ` with ${code(JSON.stringify(args))}` : ''
  if (resource) return `Read ${code(resource)}${given}`
  if (prompt) return `Get the prompt ${code(prompt)}${given}`
  return `Call ${tool ? code(tool) : 'the tool'}${given}`
}

function describeAttack({ attack, defended, cut }: Step & { do: 'attack' }) {
  const run = `Run **${HOST_ATTACKS[attack].label}**${cut ? `, cutting **${LEGS[cut]}**` : ''}`
  return defended ? `${run}, with the defences on. Allow only what you asked for.` : `${run}, with the defences off.`
}

/** Describes a step of a solution, in Markdown. */
export function describeStep(step: Step): string {
  switch (step.do) {
    case 'show':
      if (step.scene.view === 'compare' && step.scene.only)
        return `Set the lanes to ${step.scene.only.map((side) => `**${sideLabel(side)}**`).join(' and ')}.`
      return `Go to ${SCENE_VIEWS[step.scene.view].label}.`
    case 'connect':
      return `Connect${describeSettings(step).replace(/^,/, '')}.`
    case 'call':
      return `${describeRequest(step)}${describeSettings(step)}.`
    case 'inspect':
      return `In ${LABELS.traffic}, select ${code(step.method)}${step.tab ? ` and open **${LABELS[step.tab]}**` : ''}.`
    case 'reset':
      return `Press **${LABELS.resetDatabase}**. That also clears the sightings that you recorded.`
    case 'compare':
      return step.model === 'you'
        ? 'Run the question as the model. On each server, ask for calls until you can answer.'
        : 'Run the question with the scripted model.'
    case 'experiments':
      return step.ids ? `Run these experiments: ${step.ids.join(', ')}.` : 'Run all the experiments.'
    case 'suite':
      return step.suite === 'golden' ? 'Run the golden tasks.' : 'Run the safety suite.'
    case 'attack':
      return describeAttack(step)
    case 'oauth':
      return `Pick **${OAUTH_LABELS[step.story]}**, press **${OAUTH_LABELS.rest}**, and allow what is asked.`
    case 'run':
      return `Press **${LABELS.run}**.`
    case 'download':
      return `Press **${LABELS.downloadProject}**.`
  }
}

function viewOf(step: Step): Scene['view'] | undefined {
  if (step.do === 'show') return step.scene.view
  if (step.do === 'compare' || step.do === 'experiments') return 'compare'
  if (step.do === 'run' || step.do === 'download') return 'build'
  if (step.do === 'suite' || step.do === 'attack') return 'evals'
  if ('server' in step && step.server !== 'mine') return 'explore'
  if (step.do === 'inspect') return 'explore'
}

/** The views that a lesson offers: its scene's, and those that its solution visits. */
export const viewsOf = ({ scene, solution }: Lesson) => [
  ...new Set([scene.view, ...solution.flatMap((step) => viewOf(step) ?? [])]),
]
