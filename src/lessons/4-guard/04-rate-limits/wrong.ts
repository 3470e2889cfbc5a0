import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'counts refused calls': {
    fails: 'recovers',
    edits: [
      ['calls.set(name, [...times, now()])', ''],
      ['if (times.length >= perMinute)', 'calls.set(name, [...times, now()])\n  if (times.length >= perMinute)'],
    ],
  },
  'has one counter for all tools': {
    fails: 'budgets',
    edits: [
      ['calls.get(name)', "calls.get('all')"],
      ['calls.set(name,', "calls.set('all',"],
    ],
  },
} satisfies WrongSolutions
