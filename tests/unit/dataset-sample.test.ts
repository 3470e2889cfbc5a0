import { expect, test } from 'vitest'
import { loadDataset } from '../../src/dataset/load.ts'

const { about, monsters } = await loadDataset(' Sample ')
const distinct = (values: unknown[]) => new Set(values).size

test('the sample says what it is', () => {
  expect(about.id).toBe('sample')
  expect(about.credit).toMatch(/model-written.*MIT/)
  expect(about.notice).toBeUndefined()
})

test('the sample has the shape of RAGmonsters', () => {
  const fields = ['name', 'category', 'subcategory', 'habitat', 'rarity'] as const
  expect(fields.map((field) => distinct(monsters.map((monster) => monster[field])))).toEqual([30, 6, 12, 6, 5])
  expect(monsters.filter(({ category }) => category === 'Elemental')).toHaveLength(8)
  for (const { keywords, flaws, augments, hindrances } of monsters) {
    expect(keywords.map(({ abilities }) => abilities.length)).toEqual([3, 3, 3])
    expect([flaws.length, augments.length, hindrances.length]).toEqual([2, 2, 2])
    expect(distinct([...augments, ...hindrances].map(({ target }) => target))).toBe(4)
  }
})

test('a question about height has one answer', () => {
  const heights = monsters.map(({ height }) => height).filter((height) => height !== null)
  expect([heights.length, distinct(heights)]).toEqual([28, 28])
})

test('some parts of names are ambiguous', () => {
  for (const part of ['Kettle', 'monger']) expect(monsters.filter(({ name }) => name.includes(part))).toHaveLength(2)
})
