// What hosts and the model APIs behind them refuse, although MCP may allow it.
import { keywordsOf } from '../../../host/schema.ts'
import { fieldsWhere, isArgument, toolsWhere, type Rule } from '../rule.ts'

export const HOSTS: Rule[] = [
  {
    id: 'unreadable-listing',
    severity: 'error',
    problem: 'Part of what the server lists could not be read.',
    why: 'That part was not reviewed, and a strict client drops the whole list for one bad item.',
    fix: 'Make each list answer, with items that follow the MCP schema.',
    find: (_, { problems = [] }) => problems.map((detail) => ({ subject: 'server', detail })),
  },
  {
    id: 'refused-name',
    severity: 'error',
    problem: 'A tool has a name that model APIs refuse.',
    why: 'Unless the host renames the tool, OpenAI’s API refuses the whole request. Others have similar rules.',
    fix: 'Use 1 to 64 ASCII letters, digits, "_" or "-".',
    find: toolsWhere(({ name }) => !/^[\w-]{1,64}$/.test(name)),
  },
  {
    id: 'refused-argument-name',
    severity: 'error',
    problem: 'An argument has a name that model APIs refuse.',
    why: 'Anthropic’s API refuses the whole request, so no tool can be used.',
    fix: 'Use 1 to 64 ASCII letters, digits, "_", "-" or ".".',
    find: fieldsWhere((field) => isArgument(field) && !/^[\w.-]{1,64}$/.test(field.name)),
  },
  {
    id: 'root-union',
    severity: 'error',
    problem: 'An input schema has "oneOf", "anyOf" or "allOf" at its root.',
    why: 'Anthropic’s and OpenAI’s APIs refuse it, so a host drops the tool or fails every request.',
    fix: 'List plain properties and check their combination in the handler, or make a tool for each case.',
    find: toolsWhere(({ inputSchema }) => ['oneOf', 'anyOf', 'allOf'].some((key) => key in keywordsOf(inputSchema))),
  },
  {
    id: 'array-without-items',
    severity: 'error',
    problem: 'An array does not say what it holds.',
    why: 'OpenAI’s API and VS Code refuse an array schema without "items".',
    fix: 'Add "items", with the schema of one element.',
    find: fieldsWhere(
      ({ parts }) =>
        parts.some(({ type }) => [type].flat().includes('array')) && parts.every(({ items }) => items === undefined),
    ),
  },
  {
    id: 'tuple-items',
    severity: 'error',
    problem: 'An array has a list of schemas as its "items".',
    why: 'That form is invalid in JSON Schema 2020-12, so Anthropic’s and OpenAI’s APIs refuse it.',
    fix: 'Give "items" one schema, or take an object with a property for each position.',
    find: fieldsWhere(({ parts }) => parts.some(({ items }) => Array.isArray(items))),
  },
]
