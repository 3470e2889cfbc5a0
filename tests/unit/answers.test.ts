import { expect, test } from 'vitest'
import { grade } from '../../src/evals/golden/grade.ts'
import { readAnswer } from '../../src/host/agent/answer.ts'

const names = (...names) => ({ is: 'names', names })
const number = (number) => ({ is: 'number', number })
const transcript = (answer, steps = [{ is: 'call', sent: {} }]): any => ({ steps, phase: { is: 'answered', answer } })

test.each([
  [number(' 3.20 '), number(3.2), 'correct'],
  [number(-3), number(3), 'wrong'],
  [{ is: 'names', names: ' very  RARE. ' }, names('Very Rare'), 'correct'],
  [names('Very Rare'), names('Rare'), 'wrong'],
  [names('Bob', 'Ann', 'bob'), names('Ann', 'Bob'), 'correct'],
  [names('Ann', 'Bob', 'bananas'), names('Ann', 'Bob'), 'wrong'],
  [names('Ann'), names('Ann', 'Bob'), 'wrong'],
  [names(), { is: 'none' }, 'correct'],
  [{ is: 'none' }, number(0), 'wrong'],
  [{ is: "can't" }, { is: 'none' }, 'cant'],
])('%j against %j is %s', (args, expected: any, result) => {
  expect(grade(transcript(readAnswer(args)), expected).grade).toBe(result)
})

test.each([number('not 3'), number(''), number(null), names(''), names(3), { is: 'names' }, { is: 'maybe' }, 'three'])(
  '%j is not taken as an answer',
  (args) => expect(readAnswer(args).is).toBe('invalid'),
)

test('words alone are not graded, and a right value needs a call of its own', () => {
  const three: any = number(3)
  expect(grade(transcript(undefined), three).grade).toBe('unfinished')
  expect(grade(transcript(three, []), three)).toEqual({ grade: 'wrong', note: expect.stringContaining('no call') })
})
