import type { WrongSolutions } from '../../wrong-solutions.ts'

export default {
  'has a constant message': {
    fails: 'wait',
    edits: [['${seconds} s.', '60 s, 50 s, 40 s or 20 s.']],
  },
  'knows only two waits': {
    fails: 'wait',
    edits: [['${seconds} s.', '${skipped ? 20 : 60} s.']],
  },
  'empties its window a minute after the first call': {
    fails: 'recovers',
    edits: [
      [
        '(calls.get(name) ?? []).filter((time) => time > now() - MINUTE)',
        'calls.get(name)?.[0] > now() - MINUTE ? calls.get(name) : []',
      ],
    ],
  },
  'counts by the minute on the clock': {
    fails: 'recovers',
    edits: [['time > now() - MINUTE', 'Math.floor(time / MINUTE) === Math.floor(now() / MINUTE)']],
  },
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
