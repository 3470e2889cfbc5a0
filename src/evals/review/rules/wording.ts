import { sum } from '../../sum.ts'
import { fieldsOf } from '../fields.ts'
import { fieldsWhere, toolsWhere, type ReviewedTool, type Rule } from '../rule.ts'
import { wordsOf } from '../words.ts'

const VAGUE = /^(do|run|exec|execute|call|handle|process|manage|get|set|my|tool|data|info|stuff|thing|action|\d+)$/

/** In characters, of which about four make a token. */
const BUDGET = { tool: 2000, server: 20_000 }
const lengthOf = ({ name, description, inputSchema }: ReviewedTool) =>
  JSON.stringify({ name, description, inputSchema }).length
const characters = (length: number) => `${length.toLocaleString('en')} characters`

export const WORDING: Rule[] = [
  {
    id: 'no-description',
    severity: 'warning',
    problem: 'A tool has no description.',
    why: 'Descriptions are the only manual that a model gets. What they leave out, it guesses.',
    fix: 'Say what it returns, and when to choose it over its neighbours.',
    find: toolsWhere(({ description }) => !description?.trim()),
  },
  {
    id: 'vague-name',
    severity: 'advice',
    problem: 'A name does not say both what the tool does and to what.',
    why: 'A model picks a tool by its name first, often among the tools of several servers.',
    fix: 'Join a verb and a noun, as in getOrderById.',
    find: toolsWhere(({ words }) => words.length < 2 || words.every((word) => VAGUE.test(word))),
  },
  {
    id: 'thin-description',
    severity: 'advice',
    problem: 'A description adds little to the name.',
    why: 'The model has to call the tool to learn what it is for.',
    fix: 'Say what it returns, and when to choose it over its neighbours.',
    find: toolsWhere(
      ({ description = '', words }) =>
        description.trim() !== '' && wordsOf(description).filter((word) => !words.includes(word)).length < 3,
    ),
  },
  {
    id: 'undescribed-field',
    severity: 'advice',
    problem: 'A field has no description.',
    why: 'The model guesses its meaning and its format from its name.',
    fix: 'Add a "description" with its meaning, unit or an example.',
    find: fieldsWhere(
      ({ isItem, description, types, limited }) =>
        !isItem && !description.trim() && !(types.includes('string') && limited('string')),
    ),
  },
  {
    id: 'no-output-schema',
    severity: 'advice',
    problem: 'A tool does not declare the fields of its result.',
    why: 'A typed result can be checked by the host and fed to the next call. Prose may be misread.',
    fix: 'Declare an "outputSchema" with "properties", and return "structuredContent" that fits.',
    find: toolsWhere(({ outputSchema }) => fieldsOf(outputSchema).length === 0),
  },
  {
    id: 'long-definitions',
    severity: 'advice',
    problem: `A definition is over ${characters(BUDGET.tool)}, or all together are over ${characters(BUDGET.server)}.`,
    why: 'Every definition is sent again on every turn, whether or not the tool is used.',
    fix: 'Move long notes to a resource, or offer fewer tools.',
    find(tools) {
      const total = sum(tools.map(lengthOf))
      return [
        ...toolsWhere((tool) => lengthOf(tool) > BUDGET.tool && characters(lengthOf(tool)))(tools),
        ...(total > BUDGET.server ? [{ subject: 'all tools', detail: characters(total) }] : []),
      ]
    },
  },
]
