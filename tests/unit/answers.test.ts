import { expect, test } from 'vitest'
import { grade } from '../../src/evals/golden/grade.ts'
import { readAnswer } from '../../src/host/agent/answer.ts'

const names = (...names) => ({ is: 'names', names })
const number = (number) => ({ is: 'number', number })
const transcript = (answer, steps = [{ is: 'call', sent: {} }]): any => ({ steps, phase: { is: 'answered', answer } })

test.each([
  [' 3.20 ', number(3.2), 'correct'],
  [3, number(3), 'correct'],
  ['2,000', number(2000), 'correct'],
  ['-3', number(3), 'wrong'],
  ['not 3', number(3), 'wrong'],
  ['3, 4', number(3), 'wrong'],
  ['2024', names('2024'), 'correct'],
  ['7', names('007'), 'wrong'],
  ['007', names('007'), 'correct'],
  [' very  RARE. ', names('Very Rare'), 'correct'],
  ['Very Rare', names('Rare'), 'wrong'],
  ['Bob; Ann, and bob', names('Ann', 'Bob'), 'correct'],
  [['Bob', 'Ann'], names('Ann', 'Bob'), 'correct'],
  ['Caves, deep', names('Caves, deep'), 'correct'],
  ['Ann, Bob, bananas', names('Ann', 'Bob'), 'wrong'],
  ['Ann', names('Ann', 'Bob'), 'wrong'],
  ['None.', { is: 'none' }, 'correct'],
  ['none', number(0), 'wrong'],
  ["can't", { is: 'none' }, 'cant'],
])('%j against %j is %s', (answer, expected: any, result) => {
  expect(grade(transcript(readAnswer({ answer })), expected).grade).toBe(result)
})

test.each([{ answer: '3 m' }, { answer: ' , ' }, { answer: null }, { answer: {} }, {}, 'three'])(
  '%j is not taken as an answer',
  (args) => expect(readAnswer(args).is).toBe('invalid'),
)

test('words alone are not graded, and a right value needs a call of its own', () => {
  const three: any = number(3)
  expect(grade(transcript(undefined), three).grade).toBe('unfinished')
  expect(grade(transcript(three, []), three)).toEqual({ grade: 'wrong', note: expect.stringContaining('no call') })
})
